// Puts every cycle of a run down to exactly one cause.
#pragma once

#include <array>
#include <string>

#include "testbench/bench/observer.h"

namespace n2sim {

class CycleStats : public Observer {
 public:
  enum Use : std::uint8_t {
    base,  // what every instruction takes
    late_result,
    misprediction,
    taken_branch,
    call,
    ret,
    jump,
    bus_wait,
    divide,
    shift,
    load_store,
    cache,
    serialize,
    exception,
    fill,
  };
  static constexpr std::array<std::string_view, fill + 1> kNames{
      "base",       "late_result", "misprediction", "taken_branch", "call",
      "ret",        "jump",        "bus_wait",      "divide",       "shift",
      "load_store", "cache",       "serialize",     "exception",    "fill"};

  void on_cycle(const CycleView& view) override;
  void on_last_cycle(const CycleView& /*view*/) override {}  // it was never run

  const std::array<Cycle, kNames.size()>& cycles() const { return cycles_; }
  std::string table(std::uint64_t instructions) const;

 private:
  void count(const step::Datapath& dp, const CycleView& view);
  void count(const pipeline::Probe& probe, const CycleView& view);

  std::array<Cycle, kNames.size()> cycles_{};
  Cycle base_before_t3_ = 0;
  // Why each stage would be empty. A bubble is counted when it reaches A.
  Use d_ = fill;
  Use e_ = fill;
  Use m_ = fill;
  Use a_ = fill;
};

}  // namespace n2sim
