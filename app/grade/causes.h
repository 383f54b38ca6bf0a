#pragma once

#include "app/grade/judge.h"
#include "testbench/bench/bench.h"

namespace n2sim::grade {

// The mismatches as text, each with the instruction that made the wrong value, which a second run
// of `cycles` cycles finds.
std::string with_causes(Bench& bench, const Stage& stage, Cycle cycles,
                        const Mismatches& mismatches);

}  // namespace n2sim::grade
