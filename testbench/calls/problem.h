// A fault in the use of calls, in words: where, what, why and the cure.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "testbench/calls/backtrace.h"

namespace n2sim::calls {

struct Remark {
  Value pc = kNowhere;  // of the instruction that it is about
  std::string text;
};

// A kind and a place identify a problem. It comes again only to add a sequel to what was said.
struct Problem {
  FindingKind kind{};
  Value pc = 0;
  std::vector<Remark> remarks;  // the error, then its notes
  std::optional<Remark> sequel;
  bool stops = false;  // going on would mean nothing
  Backtrace backtrace;
};

}  // namespace n2sim::calls
