// Follows each instruction through the stages or steps, for the chart and the Konata log.
#pragma once

#include <array>
#include <vector>

#include "testbench/bench/observer.h"

namespace n2sim {

class StageTracker : public Observer {
 public:
  void on_cycle(const CycleView& view) final;

  // Completes the output; instructions that are still under way end where they are.
  void finish();

 protected:
  // Instructions are numbered from 0 in the order of their fetch.
  using Id = std::uint64_t;

  virtual void begin_cycle(Cycle cycle) = 0;
  virtual void enter(Id id, Address pc, Word word) = 0;
  // Once a cycle for each instruction. `stage` is one of FDEMAW, or a step from 1 to 5.
  virtual void occupy(Id id, char stage, bool again) = 0;
  // After the last cycle that it occupied anything.
  virtual void leave(Id id, bool flushed) = 0;
  virtual void end() {}

 private:
  struct Occupant {
    Id id = 0;
    char last_stage = 0;
    bool flushed = false;
  };

  void track(const step::Datapath& dp, const CycleView& view);
  void track(const pipeline::Probe& probe, const CycleView& view);
  void start_next_cycle();
  void show(std::optional<Occupant>& occupant, char stage, Address pc, Word word);
  void remove(std::optional<Occupant>& occupant, bool flushed);

  std::array<std::optional<Occupant>, 6> stages_;  // F to W
  std::vector<Occupant> leaving_;
  Id next_id_ = 0;
  Cycle next_cycle_ = 0;
};

}  // namespace n2sim
