// Runs and marks one case of a program or a subroutine.
#pragma once

#include "app/grade/link.h"
#include "testbench/bench/bench.h"

namespace n2sim::grade {

struct CaseOutcome {
  std::string feedback;  // empty if the case is passed
  Measures measures;     // empty unless the run ended as it should
};

// `earlier` are the outcomes of all the cases before this one. Throws InputError if the program
// lacks what the case needs.
CaseOutcome run_program_case(Bench& bench, const Lab& lab, const Linked& linked,
                             const std::vector<CaseOutcome>& earlier);

// The findings of a run, and those that it lacks, if they are not what the case expects.
std::string wrong_findings(const Case& test, const Run& run);

std::string broken_bounds(const Case& test, const Measures& measures);

}  // namespace n2sim::grade
