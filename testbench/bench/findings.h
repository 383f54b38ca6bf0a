// Enters findings in a verdict: each place once, and no more than a reader could use.
#pragma once

#include "assembler/program.h"
#include "testbench/bench/verdict.h"
#include "testbench/calls/monitor.h"

namespace n2sim {

// A note about no place.
Diagnostic note(std::string message);

struct Findings {
  Verdict& verdict;
  const Program& program;
  Cycle now;

  std::vector<Finding>::iterator find(FindingKind kind, calls::Value pc) const;
  // There is always room for the fault that ends the run.
  bool has_room_for(FindingKind kind, Address pc) const;
  void add(FindingKind kind, Address pc, std::string message, std::vector<Diagnostic> notes,
           calls::Backtrace backtrace) const;
  // Ends the run at `pc` if one of the monitor's problems asks for that.
  void take_from(calls::Monitor& monitor, Address pc) const;
  Diagnostic note_of(const calls::Remark& remark) const;

 private:
  void add_problem(calls::Problem problem) const;
};

}  // namespace n2sim
