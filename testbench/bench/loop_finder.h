// Where a run that has not ended is going round.
#pragma once

#include "testbench/bench/bench.h"

namespace n2sim {

struct Loop {
  Address head = 0;
  Address branch = 0;  // back to the head
};

// Runs a copy a little further, and gives the backward branch that it took most often.
std::optional<Loop> find_loop(Bench& bench, const Run& run);

}  // namespace n2sim
