// A track for each register, each compared signal and each decoded lane, and the table "signal".
#pragma once

#include "testbench/bench/observer.h"
#include "waves/page/archive.h"

namespace n2sim::page {

class SignalTracks {
 public:
  explicit SignalTracks(Archive& archive);

  void start(const RegisterValues& registers);
  // In the cycle in which a run stops the bus no longer answers, which is no stall.
  void add(Number time, const CycleView& view, bool stopped);

 private:
  Archive& archive_;
  std::vector<Track> registers_;
  std::vector<Track> signals_;
  Track step_;
  Track transfer_;
  Track stall_;
  Track flush_;
  Track link_write_;
  Track irq_;
};

}  // namespace n2sim::page
