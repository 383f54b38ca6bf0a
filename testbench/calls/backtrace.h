// The open calls, innermost first, folded so that any depth takes a few lines.
#pragma once

#include <span>
#include <vector>

#include "testbench/calls/frames.h"

namespace n2sim::calls {

struct BacktraceLine {
  Value pc = 0;                     // where the subroutine has got to
  Value subroutine = 0;             // its start
  Value tail_called_by = kNowhere;  // the subroutine that was called in its stead
  bool handler = false;
  std::uint64_t times = 1;  // this line and the `period - 1` before it occur so many times over
  unsigned period = 1;
  std::uint64_t left_out = 0;  // open calls between this line and the next
};

using Backtrace = std::vector<BacktraceLine>;

// `forgotten` is the number of frames that a gap among `frames` stands for.
Backtrace fold_backtrace(std::span<const Frame> frames, std::uint64_t forgotten, Value pc);

}  // namespace n2sim::calls
