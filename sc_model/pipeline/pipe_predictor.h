// The branch history table: 256 two-bit counters, chosen by the branch's address.
#pragma once

#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

class Predictor {
 public:
  static constexpr unsigned kEntries = 256;
  static constexpr Counter kWeaklyNotTaken = 1;

  constexpr Predictor() { counters_.fill(kWeaklyNotTaken); }

  constexpr Counter look_up(Address pc) const { return counters_[pc / 4 % kEntries]; }

  // As a conditional branch leaves M. It brought its counter along, so one read port is enough.
  constexpr void train(const Slot& m) {
    const bool conditional =
        m.control->action == Action::branch && m.control->alu_op != AluOp::always;
    if (!conditional || m.cause != Cause::none) return;
    const bool taken = m.result != 0;
    auto counter = static_cast<Counter>(m.counter);
    if (taken && counter < 3) ++counter;
    if (!taken && counter > 0) --counter;
    counters_[m.pc / 4 % kEntries] = counter;
  }

 private:
  std::array<Counter, kEntries> counters_{};
};

}  // namespace n2sim::pipeline
