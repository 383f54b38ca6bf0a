// The model beside the netlist that holds all the mutants.
#pragma once

#include "testbench/bench/cores.h"

namespace n2sim::strength {

inline constexpr unsigned kUnmutated = 0;

std::unique_ptr<Cores> make_mutant_cores(const World& world, const Straps& straps, unsigned mutant);

}  // namespace n2sim::strength
