// Verilated code runs inside this process, as a trip to another would cost more than the cycle.
// The watchdog gets the process back from a step that crashes, hangs or takes too much.
#pragma once

#include <atomic>

#include "testbench/hdl/sources.h"

namespace n2sim::hdl {

class Watchdog {
 public:
  enum class Alarm { none, hung, out_of_time, out_of_memory, crashed };

  // `escape` abandons a step, and lies in the library whose code the steps run.
  Watchdog(const Limits& limits, void (*escape)());
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // Whether the step came to its end within the limits.
  template <class Step>
  bool watch(Step step) {
    fresh_step_.store(true, std::memory_order_relaxed);
    watching.store(this, std::memory_order_relaxed);
    const bool ended = step();
    watching.store(nullptr, std::memory_order_relaxed);
    return ended && alarm() == Alarm::none;
  }

  Alarm alarm() const { return alarm_.load(std::memory_order_relaxed); }
  int crash_signal() const { return crash_signal_; }
  // If so, the design's memory may be in any state.
  bool cut_short() const { return cut_short_; }

 private:
  friend struct WatchdogSignals;
  void tick(const void* interrupted_code);
  void crash(int signal);

  static inline std::atomic<Watchdog*> watching = nullptr;

  Limits limits_;
  void (*escape_)();
  const char* code_begin_ = nullptr;
  const char* code_end_ = nullptr;
  std::uint64_t start_bytes_;
  std::atomic<bool> fresh_step_ = true;
  std::atomic<Alarm> alarm_ = Alarm::none;
  unsigned ticks_ = 0;
  unsigned ticks_in_step_ = 0;
  unsigned ticks_overdue_ = 0;
  int crash_signal_ = 0;
  bool cut_short_ = false;
};

}  // namespace n2sim::hdl
