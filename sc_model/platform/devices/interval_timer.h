// Intel's interval timer: six 16-bit registers.
#pragma once

#include "sc_model/platform/devices/countdown.h"
#include "sc_model/platform/devices/store.h"

namespace n2sim {

class IntervalTimer {
 public:
  explicit IntervalTimer(Word clock_hz) : counter_(clock_hz / 8 - 1) {}  // 125 ms

  Word read(unsigned index, Cycle now) {
    counter_.catch_up(now);
    switch (index) {
      case kStatus: return bits_if(counter_.timed_out(), kTo) | bits_if(counter_.running(), kRun);
      case kControl: return control_;
      case kPeriodLow: return counter_.period() & kHalf;
      case kPeriodHigh: return counter_.period() >> 16;
      case kSnapshotLow: return snapshot_ & kHalf;
      default: return snapshot_ >> 16;
    }
  }

  void write(unsigned index, Store store, Cycle now) {
    counter_.catch_up(now);
    const Word low = counter_.period() & kHalf;
    const Word high = counter_.period() >> 16;
    switch (index) {
      case kStatus: counter_.acknowledge(); break;
      case kControl: write_control(store, now); break;
      case kPeriodLow: counter_.set_period(high << 16 | (store.over(low) & kHalf)); break;
      case kPeriodHigh: counter_.set_period(store.over(high) << 16 | low); break;
      default: snapshot_ = counter_.count(now);
    }
  }

  void catch_up(Cycle now) { counter_.catch_up(now); }
  const Countdown& counter() const { return counter_; }

 private:
  enum Register : unsigned { kStatus, kControl, kPeriodLow, kPeriodHigh, kSnapshotLow };
  enum Status : Word { kTo = 1, kRun = 2 };
  enum Control : Word { kIto = 1, kCont = 2, kStart = 4, kStop = 8 };
  static constexpr Word kHalf = 0xffff;

  void write_control(Store store, Cycle now) {
    control_ = store.over(control_) & (kIto | kCont | kStart | kStop);
    counter_.set_mode(control_ & kCont, control_ & kIto);
    if (store.ones() & kStop) counter_.stop(now);
    if (store.ones() & kStart) counter_.start(now);
  }

  Countdown counter_;
  Word control_ = 0;
  Word snapshot_ = 0;
};

}  // namespace n2sim
