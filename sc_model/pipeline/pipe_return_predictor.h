// A small stack of return addresses, from which D guesses the target of a `ret`. It wraps, so deep
// nesting costs only the outer returns their guess.
#pragma once

#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

class ReturnPredictor {
 public:
  static constexpr unsigned kEntries = 8;

  constexpr Address guess() const { return addresses_[top_]; }

  // As an instruction leaves E: by then, no mispredicted branch can cancel it.
  constexpr void follow(const Slot& e) {
    if (!e.valid) return;
    if (e.control->action == Action::call) {
      top_ = (top_ + 1) % kEntries;
      addresses_[top_] = e.pc + 4;
    } else if (e.control->action == Action::ret) {
      top_ = (top_ + kEntries - 1) % kEntries;
    }
  }

 private:
  std::array<Address, kEntries> addresses_{};
  unsigned top_ = 0;
};

}  // namespace n2sim::pipeline
