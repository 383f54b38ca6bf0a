#pragma once

#include <span>

#include "testbench/calls/frames.h"

namespace n2sim::calls {

// A word if the call of the innermost frame itself saved the return address, as on x86; else 0.
inline Value bytes_pushed_by_call(const Frame& innermost, std::span<const Slot> slots,
                                  const Rules& rules) {
  const auto own = slots.subspan(innermost.first_slot);
  const bool pushed =
      !own.empty() && own.front().saver == innermost.call_pc && !innermost.is(Frame::kHandler);
  return pushed ? rules.word_bytes : 0;
}

}  // namespace n2sim::calls
