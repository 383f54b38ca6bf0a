// The only file that GDB can open: the program as ELF, from which it takes symbols and lines.
#pragma once

#include <filesystem>

#include "testbench/bench/setup.h"

namespace n2sim::gdb {

struct SymbolFile {
  std::string name;
  std::string bytes;
};

SymbolFile make_symbol_file(const std::filesystem::path& first_source, const Setup& setup);

}  // namespace n2sim::gdb
