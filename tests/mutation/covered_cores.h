// The model beside RTL that counts its lines and toggles, and checks its assertions.
#pragma once

#include <filesystem>

#include "testbench/bench/cores.h"

namespace n2sim::strength {

// Each leaves Verilator's counts in the file when it is destroyed.
std::unique_ptr<Cores> make_covered_cores(const World& world, const Straps& straps,
                                          const std::filesystem::path& counts);
// Core step with planted.sv bound into it.
std::unique_ptr<Cores> make_planted_cores(const World& world, const Straps& straps,
                                          const std::filesystem::path& counts);

// Since the last call. Verilator has printed the place of each.
unsigned take_failed_assertions();

}  // namespace n2sim::strength
