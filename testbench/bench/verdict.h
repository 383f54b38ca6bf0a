// How a run ended, and what was found on the way.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assembler/diagnostic.h"
#include "sc_model/common/ports.h"
#include "testbench/calls/backtrace.h"

namespace n2sim {

enum class Status { running, halted, diverged, fault, limit, interrupted };

// The ways in which a program halts.
enum class Ending { none, breakpoint, exit, entry_returned, self_branch, awaiting_absent_input };

struct Finding {
  std::string_view kind;
  Cycle cycle = 0;
  Address pc = 0;
  std::vector<Diagnostic> messages;  // the error, then its notes
  calls::Backtrace backtrace;
};

struct Difference {
  std::string signal;
  unsigned width = 0;
  Word model = 0;
  Word rtl = 0;
};

struct Retired {
  Cycle cycle = 0;  // in which it was on the retirement port
  Retirement record;
};

struct Divergence {
  Cycle cycle = 0;
  std::vector<Difference> differences;  // never empty
  Address pc = 0;                       // of the instruction that they belong to
  Word instruction = 0;
  std::vector<Retired> history;  // the last instructions on which the two agreed, oldest first
};

struct Verdict {
  Status status = Status::running;
  Ending ending = Ending::none;
  Address pc = 0;  // of the instruction that ended the run, or else of the next to retire
  Word exit_code = 0;
  std::vector<Finding> findings;
  std::optional<Divergence> divergence;
};

}  // namespace n2sim
