// The report for programs. docs/running.md lists the keys.
#pragma once

#include <ostream>

#include "testbench/bench/run.h"
#include "testbench/calls/profile.h"
#include "waves/cycle_stats.h"

namespace n2sim {

void write_json_report(std::ostream& out, const Run& run, const std::optional<CycleStats>& stats,
                       const calls::Profile* profile);

}  // namespace n2sim
