// Feeds a run's retirements to a call profile. An instruction is charged the cycles since the one
// before it retired, so on core f the cost of a flush falls on the instruction that follows it.
#pragma once

#include "testbench/bench/observer.h"
#include "testbench/bench/world.h"
#include "testbench/calls/profile.h"

namespace n2sim {

class CallProfiler : public Observer {
 public:
  // `world` must not have run yet, and must stay where it is.
  explicit CallProfiler(const World& world) : monitor_(world.calls), profile_(monitor_) {}

  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    if (!retired.valid) return;
    using enum calls::Step::Access;
    const auto access = retired.load ? load : retired.store ? store : none;
    profile_.step(monitor_, {retired.pc, view.cycle, access, retired.address, number(retired.rd),
                             retired.rd_value});
  }

  void on_last_cycle(const CycleView& view) override {
    on_cycle(view);
    profile_.finish(view.cycle);
  }

  // Once the run has been concluded.
  const calls::Profile& profile() const { return profile_; }

 private:
  const calls::Monitor& monitor_;
  calls::Profile profile_;
};

}  // namespace n2sim
