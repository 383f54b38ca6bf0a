#include "testbench/rtl/pin_level.h"

#include <Ve_sc.h>
#include <Vf_sc.h>
#include <Vstep_sc.h>

#include "sc_model/pins/pipe_module.h"
#include "sc_model/pins/step_module.h"
#include "sc_model/pipeline/pipe_core.h"
#include "sc_model/step/step_core.h"
#include "testbench/bench/lock_step.h"
#include "testbench/rtl/backdoor.h"
#include "testbench/rtl/pin_harness.h"

namespace n2sim {
namespace {

// One core with its signals. The bench drives the clock: an sc_clock would also tick through every
// run of the default face in the same process.
template <class Top>
class PinSide : public OutputPins<Top> {
 public:
  explicit PinSide(Top& top) : OutputPins<Top>(top), top_(top) { signals_.bind(top, clock_); }

  void begin_reset(const Straps& straps) {
    drive_straps(signals_, straps);
    signals_.rst_i = true;
    drive({});
  }

  void end_reset() {
    signals_.rst_i = false;
    if constexpr (requires { top_.power_up_predictor(); }) {
      top_.power_up_predictor();
    } else if constexpr (requires { top_.flush_o; }) {
      auto* counters = find_rtl_memory(top_.name(), "u_predictor", "counters_q");
      std::fill_n(static_cast<pipeline::Counter*>(counters), pipeline::Predictor::kEntries,
                  pipeline::Predictor::kWeaklyNotTaken);
    }
  }

  void drive(const Inputs& inputs) {
    drive_inputs(signals_, inputs);
    clock_ = false;
  }
  void clock() { clock_ = true; }

  auto& registers() const {
    if constexpr (requires { top_.registers(); }) {
      return top_.registers();
    } else {
      if (!rtl_registers_) rtl_registers_.emplace(top_.name());
      return *rtl_registers_;
    }
  }

 private:
  Top& top_;
  Wire<bool> clock_;
  PinSignals signals_;
  mutable std::optional<RtlRegisters> rtl_registers_;
};

// Goes back to the kernel at each edge of the clock, so that the signals can settle.
template <class Design, class Model, class Rtl>
class PinCores final : public Cores {
 public:
  PinCores(Model& model, Rtl& rtl, const World& world) : model_(model), rtl_(rtl) {
    each([&](auto& side) { side.begin_reset(world.straps()); });
    settle();
    each([](auto& side) { side.clock(); });
    settle();
    each([](auto& side) { side.end_reset(); });
    each([&](auto& side) { set_registers(side, world.start_registers()); });
    settle();
  }

  std::unique_ptr<Cores> clone() const override { return nullptr; }
  bool within_cycle() const override { return phase_ != Phase::start; }

  std::uint64_t run(World& world, Bus& bus, Observer* observer) override {
    LockStep<Design, Model, Rtl, false> bench(model_, rtl_, world, bus, observer);
    if (phase_ == Phase::start) {
      inputs_ = bench.answer();
      each([&](auto& side) { side.drive(inputs_); });
      phase_ = Phase::before_edge;
      return 1;
    }
    if (phase_ == Phase::before_edge && bench.before_edge(inputs_)) {
      each([](auto& side) { side.clock(); });
      phase_ = Phase::after_edge;
      return 1;
    }
    if (phase_ == Phase::after_edge) bench.after_edge();
    phase_ = Phase::start;
    return 0;
  }

  CycleView view(Cycle cycle, const Inputs& inputs) override {
    each([&](auto& side) { side.drive(inputs); });
    settle();
    return view_of(cycle, model_, rtl_, inputs);
  }

  std::optional<RegisterValues> model_registers() const override { return registers_of(model_); }
  std::optional<RegisterValues> rtl_registers() const override { return registers_of(rtl_); }

 private:
  enum class Phase { start, before_edge, after_edge };

  static void settle() { sc_core::sc_start(1, sc_core::SC_NS); }

  template <class Visit>
  void each(Visit visit) {
    if constexpr (kPresent<Model>) visit(model_);
    if constexpr (kPresent<Rtl>) visit(rtl_);
  }

  Model& model_;
  Rtl& rtl_;
  Phase phase_ = Phase::start;
  Inputs inputs_;
};

template <class Design, class ModelTop, class RtlTop>
class Rig final : public PinLevel {
 public:
  Run start(const Setup& setup) override {
    return {setup, [&](const World& world) {
              if (setup.sides == Sides::model) return cores(model_, absent_, world);
              if (setup.sides == Sides::rtl) return cores(absent_, rtl_, world);
              return cores(model_, rtl_, world);
            }};
  }

 private:
  template <class Model, class Rtl>
  static std::unique_ptr<Cores> cores(Model& model, Rtl& rtl, const World& world) {
    return std::make_unique<PinCores<Design, Model, Rtl>>(model, rtl, world);
  }

  ModelTop model_top_{unique_core_name().c_str()};
  RtlTop rtl_top_{unique_core_name().c_str()};
  PinSide<ModelTop> model_{model_top_};
  PinSide<RtlTop> rtl_{rtl_top_};
  Absent absent_;
};

template <Variant V, class RtlTop>
using StepRig = Rig<step::Core<V>, step::Module<V>, RtlTop>;

}  // namespace

std::unique_ptr<PinLevel> make_pin_level(CoreKind core) {
  verilated_context().randReset(0);
  if (core == CoreKind::f) return std::make_unique<Rig<pipeline::Core, pipeline::Module, Vf_sc>>();
  if (core == CoreKind::e) return std::make_unique<StepRig<Variant::economy, Ve_sc>>();
  return std::make_unique<StepRig<Variant::full, Vstep_sc>>();
}

}  // namespace n2sim
