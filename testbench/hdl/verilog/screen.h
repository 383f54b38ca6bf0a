// Writes the text that Verilator compiles. Unless the sources are trusted, that text has no $ and
// no ` but those of a harmless list, even in strings and names. So it stays harmless wherever
// Verilator would split it into tokens differently.
#pragma once

#include <span>

#include "testbench/hdl/verilog/tokens.h"

namespace n2sim::hdl {

// Throws InputError at what would run host code or reach files.
std::string screened(std::span<const Token> tokens, const SourceSet& sources, bool trusted);

}  // namespace n2sim::hdl
