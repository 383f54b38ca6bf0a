#pragma once

#include "app/grade/stage.h"
#include "testbench/bench/bench.h"

namespace n2sim::grade {

// Why a run that gives the right results does not get them by the recursion that its case
// demands; empty if it does. `passed` is that run.
std::string false_recursion(Bench& bench, const Stage& stage, const Run& passed);

}  // namespace n2sim::grade
