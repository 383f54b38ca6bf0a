// The lab computers' memory maps, as data.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sc_model/platform/memory.h"

namespace n2sim {

struct Board {
  std::string_view name;
  std::vector<Region> ram;  // the first holds the program; each is a whole number of pages
  Address stack_top = 0;
  Address reset_vector = 0;
  Address exception_vector = 0;
  Word clock_hz = 0;
};

std::span<const Board> boards();  // the first is the default
const Board* board_named(std::string_view name);

}  // namespace n2sim
