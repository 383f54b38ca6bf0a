// Gathers the files' sections into the program's, and gives them addresses.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "assembler/source/unit.h"

namespace n2sim::assembly {

using Units = std::deque<Unit>;

struct OutputSection {
  std::string name;
  std::vector<InputSection*> inputs;
  Address address = 0;
  Word size = 0;
};

struct Layout {
  std::vector<OutputSection> sections;  // sorted by address; none is empty
  Address text_end = 0;
  Address data_end = 0;
  Address end = 0;
  Address gp = 0;
};

// The input sections that hold a file's .comm blocks. They come last in .bss and .sbss.
inline constexpr std::string_view kCommonSection = ".bss.(common)";
inline constexpr std::string_view kSmallCommonSection = ".sbss.(common)";

Layout lay_out(Units& units, Workspace& workspace);

}  // namespace n2sim::assembly
