// Cuts a failing random program down to the few instructions that matter.
#pragma once

#include "testbench/fuzz/rehearsal.h"

namespace n2sim::fuzz {

// `failing` must diverge. So does the result, which is still a fair test: see rehearse().
// `patient` is asked before each try; once it says no, the best so far is the result.
Trial shrink(Trial failing, const Recipe& recipe, const Finish& finish,
             const std::function<bool()>& patient);

}  // namespace n2sim::fuzz
