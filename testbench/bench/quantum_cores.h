// The default face: many cycles in one activation of the bench's process.
#pragma once

#include "sc_model/step/step_core.h"
#include "testbench/bench/cores.h"
#include "testbench/bench/lock_step.h"

namespace n2sim {

template <class Design, class Model, class Rtl>
class QuantumCores final : public Cores {
 public:
  QuantumCores(Model model, Rtl rtl, const World& world)
      : model_(std::move(model)), rtl_(std::move(rtl)) {
    set_registers(model_, world.start_registers());
    set_registers(rtl_, world.start_registers());
  }

  std::unique_ptr<Cores> clone() const override { return std::make_unique<QuantumCores>(*this); }

  std::uint64_t run(World& world, Bus& bus, Observer* observer) override {
    const Cycle start = world.cycle;
    if (observer == nullptr && !world.setup.wait_states.any()) {
      if constexpr (!kPresent<Rtl>) {
        if (bus.known_wait == world.next_pc) skip_wait(world, bus);
      }
      if (world.cycle < bus.horizon()) run_quantum<true>(world, bus, nullptr);
    } else {
      run_quantum<false>(world, bus, observer);
    }
    return 2 * (world.cycle - start);
  }

  CycleView view(Cycle cycle, const Inputs& inputs) override {
    if constexpr (kPresent<Rtl>) rtl_.drive(inputs);
    return view_of(cycle, model_, rtl_, inputs);
  }

  std::optional<RegisterValues> model_registers() const override { return registers_of(model_); }
  std::optional<RegisterValues> rtl_registers() const override { return registers_of(rtl_); }

 private:
  template <class Bench>
  [[gnu::always_inline]] bool tick(Bench& bench, Model& model) {
    const Inputs inputs = bench.answer();
    if constexpr (kPresent<Rtl>) rtl_.drive(inputs);
    if (!bench.before_edge(inputs)) return false;
    if constexpr (kPresent<Model>) model.clock(inputs);
    if constexpr (kPresent<Rtl>) rtl_.clock();
    return bench.after_edge();
  }

  // A branch to itself changes nothing, and no input changes within a quantum. So once the model
  // shows the same after a lap as before it, all the laps that are left need only be counted.
  [[gnu::noinline]] void skip_wait(World& world, Bus& bus) {
    constexpr Cycle kLap = 30;  // a multiple of what such a branch takes on any core
    const auto lap = [&] {
      LockStep<Design, Model, Rtl, true> bench(model_, rtl_, world, bus, nullptr);
      for (Cycle cycle = 0; cycle < kLap; ++cycle) {
        if (!tick(bench, model_)) return false;
      }
      return bus.known_wait == world.next_pc;
    };
    if (!lap()) return;  // in which the predictor settles
    const CoreView before = view_of(model_, {});
    const std::uint64_t instructions = world.instructions;
    if (!lap()) return;
    bool same = true;
    for_each_signal(before, view_of(model_, {}),
                    [&](Signal signal, auto a, auto b) { same &= !signal.valid || a == b; });
    if (!same) return;
    const Cycle laps = (bus.horizon() - world.cycle) / kLap;
    world.instructions += laps * (world.instructions - instructions);
    world.cycle += laps * kLap;
  }

  // A copy of the cycle for each step, in which the compiler knows the step and drops the rest.
  template <step::Step S, class Bench>
  [[gnu::always_inline]] bool finish(Bench& bench, Model& model) {
    while (model.step() == S) {
      if (!tick(bench, model)) return false;
    }
    return true;
  }

  template <bool kPlain>
  [[gnu::noinline, gnu::flatten]] void run_quantum(World& world, Bus& bus, Observer* observer)
    requires(!kPresent<Rtl>)
  {
    loop<kPlain>(world, bus, observer);
  }

  // These passes of GCC keep values alive across the calls of the RTL, which means spilling them.
  template <bool kPlain>
#ifndef __clang__
  [[gnu::optimize("no-tree-vectorize", "no-tree-pre", "no-gcse", "no-schedule-insns2")]]
#endif
  [[gnu::noinline, gnu::flatten]] void run_quantum(World& world, Bus& bus, Observer* observer)
    requires(kPresent<Rtl>)
  {
    loop<kPlain>(world, bus, observer);
  }

  template <bool kPlain>
  [[gnu::always_inline]] void loop(World& world, Bus& bus, Observer* observer) {
    // No store to the guest's memory can touch a local copy, so it need not be read back.
    Model model = std::move(model_);
    LockStep<Design, Model, Rtl, kPlain> bench(model, rtl_, world, bus, observer);
    if constexpr (requires { model.step(); }) {
      using enum step::Step;
      while (finish<T1>(bench, model) && finish<T2>(bench, model) && finish<T3>(bench, model) &&
             finish<T4>(bench, model) && finish<T5>(bench, model)) {
      }
    } else {
      while (tick(bench, model)) {
      }
    }
    model_ = std::move(model);
  }

  Model model_;
  Rtl rtl_;
};

template <class Model, class Rtl>
std::unique_ptr<Cores> make_quantum_cores(const World& world) {
  const Model model(world.straps());
  if (world.setup.sides == Sides::model) {
    return std::make_unique<QuantumCores<Model, Model, Absent>>(model, Absent{}, world);
  }
  Rtl rtl(world.straps(),
          world.setup.random_state ? std::optional(world.setup.seed) : std::nullopt);
  if (world.setup.sides == Sides::rtl) {
    return std::make_unique<QuantumCores<Model, Absent, Rtl>>(Absent{}, std::move(rtl), world);
  }
  return std::make_unique<QuantumCores<Model, Model, Rtl>>(model, std::move(rtl), world);
}

}  // namespace n2sim
