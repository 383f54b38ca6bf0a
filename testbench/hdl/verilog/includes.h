#pragma once

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

// Reads every file that the sources might include, and points the copies at each other. So the
// set holds all that a build depends on, and Verilator needs no search path.
void gather_includes(SourceSet& sources, bool trusted);

// What an include of a file outside the given folders is renamed to, so that it fails only if the
// preprocessor reaches it.
inline constexpr std::string_view kOutsideInclude = "n2sim-outside-include";

}  // namespace n2sim::hdl
