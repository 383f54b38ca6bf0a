// Cycles against SystemC time. A run can be copied and replayed while that time only goes
// forward, so the two are tied together anew whenever a run resumes.
#pragma once

#include <systemc>

#include "sc_model/isa/types.h"

namespace n2sim {

class Timebase {
 public:
  const sc_core::sc_time& period() const { return period_; }

  void resume_at(Cycle cycle) { origin_ = now() - cycle * period_.value(); }

  // How far `cycle` is ahead of the kernel: the delay of a temporally decoupled transaction.
  sc_core::sc_time delay_until(Cycle cycle) const {
    return sc_core::sc_time::from_value(origin_ + cycle * period_.value() - now());
  }
  Cycle cycle_after(const sc_core::sc_time& delay) const {
    return (now() + delay.value() - origin_) / period_.value();
  }

 private:
  static std::uint64_t now() { return sc_core::sc_time_stamp().value(); }

  sc_core::sc_time period_{10, sc_core::SC_NS};
  std::uint64_t origin_ = 0;  // wraps when a run resumes at a cycle later than the kernel's time
};

}  // namespace n2sim
