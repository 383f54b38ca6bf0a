// The model in lock step with a copy of the RTL in which plant_faults.cmake has put faults.
#pragma once

#include <string>

#include "testbench/bench/cores.h"

namespace n2sim::test {

// For core step or f. With an empty name, no fault is switched on.
std::unique_ptr<Cores> make_planted_cores(const World& world, const std::string& fault);

}  // namespace n2sim::test
