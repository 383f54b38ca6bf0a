// One cycle as plain data, for whatever is off the hot path: traces, waveforms and reports.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "testbench/bench/signals.h"

namespace n2sim {

struct CoreView {
  InstructionRequest instruction;
  DataRequest data;
  Retirement retirement;
  std::variant<step::Datapath, pipeline::Probe> probe;
};

template <class Core>
[[gnu::always_inline]] inline CoreView view_of(const Core& core, const Inputs& inputs) {
  return {core.instruction_request(), core.data_request(), core.retirement(), core.probe(inputs)};
}

template <class Visit>
void for_each_signal(const CoreView& a, const CoreView& b, Visit visit) {
  std::visit([&]<class Probe>(
                 const Probe& probe) { for_each_signal(probe, std::get<Probe>(b.probe), visit); },
             a.probe);
  for_each_signal(a.instruction, b.instruction, visit);
  for_each_signal(a.data, b.data, visit);
  for_each_signal(a.retirement, b.retirement, visit);
}

// Settled values, just before the edge that ends the cycle.
struct CycleView {
  Cycle cycle = 0;
  Inputs inputs;
  std::optional<CoreView> model;
  std::optional<CoreView> rtl;

  const CoreView& leader() const { return model ? *model : *rtl; }
};

class Run;

class Observer {
 public:
  virtual ~Observer() = default;

  // In a replay, before the first cycle. The run's memory and call monitor stay current.
  virtual void on_replay(const Run& /*run*/) {}
  virtual void on_cycle(const CycleView& view) = 0;
  // The cycle that the run stopped in. It shows the last retirement, or the divergence.
  virtual void on_last_cycle(const CycleView& view) { on_cycle(view); }
  // Asked now and then in a replay, which ends early, with no last cycle, once this is true.
  virtual bool has_seen_enough() const { return false; }

  // If not, the bench saves time: a cycle in which the two agree may show only the model, and one
  // of the five-step datapath with no retirement and no data request may not be shown at all.
  bool wants_detail = true;
};

class Observers : public Observer {
 public:
  void add(Observer& observer) { all_.push_back(&observer); }
  // Null if there are none, which is what lets the bench run at full speed.
  Observer* if_any() { return all_.empty() ? nullptr : this; }

  void on_cycle(const CycleView& view) override {
    for (Observer* observer : all_) observer->on_cycle(view);
  }
  void on_last_cycle(const CycleView& view) override {
    for (Observer* observer : all_) observer->on_last_cycle(view);
  }

 private:
  std::vector<Observer*> all_;
};

}  // namespace n2sim
