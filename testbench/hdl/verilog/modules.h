// Finds the modules and packages in preprocessed Verilog, and keeps those that the top needs.
#pragma once

#include <span>

#include "testbench/hdl/verilog/tokens.h"

namespace n2sim::hdl {

struct Selection {
  std::string top;
  // In the order given, except that a package comes before its first use.
  std::vector<std::span<const Token>> parts;
};

Selection select_modules(std::span<const Token> tokens, const SourceSet& sources);

}  // namespace n2sim::hdl
