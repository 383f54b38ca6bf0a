// From Verilog to a shared library, through the cache.
#pragma once

#include "testbench/hdl/cache.h"

namespace n2sim::hdl {

inline constexpr const char* kLibraryName = "core.so";
inline constexpr const char* kVerilatorLogName = "verilator.log";

// The entry holds those two files. With `internals`, the library keeps every signal.
std::unique_ptr<CacheEntry> build_verilog(const SourceSet& sources, const BuildOptions& options,
                                          bool internals);

}  // namespace n2sim::hdl
