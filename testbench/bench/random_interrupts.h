// Interrupt lines with no device behind them. They rise by chance, and stay up until an eret.
#pragma once

#include "testbench/bench/setup.h"

namespace n2sim {

class RandomInterrupts {
 public:
  explicit RandomInterrupts(const Setup& setup)
      : seed_(random_bits(setup.seed, kNever)),
        // Even the shortest of these leaves room for an instruction now and then.
        longest_gap_((Cycle{64} << seed_ % 6) * (1 + setup.wait_states.fixed)),
        next_rise_(setup.random_interrupts ? after(0) : kNever) {}

  constexpr Word lines() const { return lines_; }
  constexpr Cycle next_rise() const { return next_rise_; }

  constexpr void advance(Cycle now) {
    if (now < next_rise_) return;
    const std::uint64_t bits = random_bits(~seed_, now);
    lines_ |= bits % 4 == 0 ? static_cast<Word>(bits >> 32) : Word{1} << (bits >> 2) % 32;
    next_rise_ = after(now);
  }

  constexpr void acknowledge(Cycle now) {
    lines_ = 0;
    next_rise_ = after(now);
  }

 private:
  constexpr Cycle after(Cycle now) const {
    return now + 1 + random_bits(seed_, now) % longest_gap_;
  }

  std::uint64_t seed_;
  Cycle longest_gap_;
  Cycle next_rise_;
  Word lines_ = 0;
};

}  // namespace n2sim
