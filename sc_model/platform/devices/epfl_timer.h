// EPFL's timer: the interval timer's counter under four 32-bit registers.
#pragma once

#include "sc_model/platform/devices/countdown.h"
#include "sc_model/platform/devices/store.h"

namespace n2sim {

class EpflTimer {
 public:
  Word read(unsigned index, Cycle now) {
    counter_.catch_up(now);
    switch (index) {
      case kCounter: return counter_.count(now);
      case kPeriod: return counter_.period();
      case kControl: return control_;
      default: return bits_if(counter_.running(), kRun) | bits_if(counter_.timed_out(), kTo);
    }
  }

  void write(unsigned index, Store store, Cycle now) {
    counter_.catch_up(now);
    if (index == kPeriod) counter_.set_period(store.over(counter_.period()));
    if (index == kStatus) counter_.acknowledge();
    if (index != kControl) return;
    control_ = store.over(control_) & (kCont | kIto);
    counter_.set_mode(control_ & kCont, control_ & kIto);
    if (store.ones() & kStart) counter_.start(now);
    if (store.ones() & kStop) counter_.stop(now);
  }

  void catch_up(Cycle now) { counter_.catch_up(now); }
  const Countdown& counter() const { return counter_; }

 private:
  enum Register : unsigned { kCounter, kPeriod, kControl, kStatus };
  enum Control : Word { kCont = 1, kIto = 2, kStop = 4, kStart = 8 };
  enum Status : Word { kRun = 1, kTo = 2 };

  Countdown counter_{0};
  Word control_ = 0;
};

}  // namespace n2sim
