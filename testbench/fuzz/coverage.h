// Counts how often a run gets into each bin of the plan.
#pragma once

#include "testbench/bench/observer.h"
#include "testbench/bench/world.h"
#include "testbench/fuzz/plan.h"

namespace n2sim::fuzz {

using Counts = std::array<std::uint64_t, kBinCount>;

// For one run, from its first cycle. It looks at the model's side.
class Coverage final : public Observer {
 public:
  Coverage(const World& world, Counts& counts);

  void on_cycle(const CycleView& view) override;

 private:
  // The last write of a register.
  struct Written {
    std::uint64_t when = 0;
    Unit by = Unit::none;
  };

  void count(std::size_t bin) { ++counts_[bin]; }
  void count(Word instruction, Hazard hazard);
  void watch(const pipeline::Probe& probe, const CycleView& view);
  void watch(const step::Datapath& datapath, const CycleView& view);
  void follow_guess(const pipeline::Probe& probe);
  void interrupted(const Retirement& retired, Word lines);
  void retired(const Retirement& retired);
  void completed(const Retirement& retired);
  void read(Reg reg, Use use);
  void follow_calls(const Retirement& retired);

  Counts& counts_;
  bool pipelined_;
  bool shadow_stack_;
  bool return_predictor_;
  RegisterValues values_;
  std::array<Written, kRegisterCount> written_{};
  std::uint64_t now_ = kMaxDistance;  // in instructions
  Word previous_ = 0;                 // the last instruction, if it completed
  bool previous_waited_ = false;
  bool waited_ = false;  // the access of the next instruction to retire
  bool fetch_waited_ = false;
  std::optional<Pattern> guess_;  // of the ret that has just left E
  std::vector<Address> open_calls_;
  std::bitset<4096> called_;  // by word address, which wraps far beyond a random program's size
};

}  // namespace n2sim::fuzz
