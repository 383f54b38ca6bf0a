// The report of a concluded run, for people.
#pragma once

#include "testbench/bench/loop_finder.h"
#include "testbench/bench/run.h"

namespace n2sim {

// What went wrong, as messages on source lines: findings, a divergence, the cycle limit.
std::string problems_text(const Run& run, const std::optional<Loop>& loop);

// How it ended, its cycles and instructions, the changed registers and the board's displays.
std::string summary_text(const Run& run);

}  // namespace n2sim
