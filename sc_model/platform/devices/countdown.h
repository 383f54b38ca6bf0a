// The counter inside a timer. It keeps the cycle of its next timeout, so it needs no ticks.
#pragma once

#include "sc_model/isa/types.h"

namespace n2sim {

class Countdown {
 public:
  explicit Countdown(Word period) : period_(period), stopped_at_(period) {}

  // Must come before any other call for a new `now`.
  void catch_up(Cycle now) {
    if (now < timeout_) return;
    timed_out_ = true;
    if (continuous_) {
      const Cycle length = Cycle{period_} + 1;
      timeout_ += ((now - timeout_) / length + 1) * length;
    } else {
      set_period(period_);
    }
  }

  Word period() const { return period_; }
  bool running() const { return timeout_ != kNever; }
  bool timed_out() const { return timed_out_; }
  Word count(Cycle now) const {
    return running() ? static_cast<Word>(timeout_ - now - 1) : stopped_at_;
  }

  // Also reloads the counter and stops it.
  void set_period(Word period) {
    period_ = stopped_at_ = period;
    timeout_ = kNever;
  }
  void set_mode(bool continuous, bool interrupts) {
    continuous_ = continuous;
    interrupts_ = interrupts;
  }
  void start(Cycle now) { timeout_ = now + count(now) + 1; }
  void stop(Cycle now) {
    stopped_at_ = count(now);
    timeout_ = kNever;
  }
  void acknowledge() { timed_out_ = false; }

  bool irq() const { return timed_out_ && interrupts_; }
  Cycle next_irq() const { return interrupts_ && !timed_out_ ? timeout_ : kNever; }

 private:
  Word period_;
  Word stopped_at_;
  Cycle timeout_ = kNever;
  bool continuous_ = false;
  bool interrupts_ = false;
  bool timed_out_ = false;
};

}  // namespace n2sim
