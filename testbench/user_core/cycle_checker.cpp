// Strength 1: an edited copy of our own RTL, in the same lock step as the built-in one.
#include <fmt/core.h>

#include "sc_model/pipeline/pipe_core.h"
#include "sc_model/step/step_core.h"
#include "testbench/bench/lock_step.h"
#include "testbench/user_core/checkers.h"
#include "testbench/user_core/probed_core.h"

namespace n2sim::user_core {
namespace {

template <class Model, class Pins>
class CycleChecker final : public Checker {
 public:
  CycleChecker(SharedCore core, const World& world)
      : core_(std::move(core)), model_(world.straps()) {
    set_registers(model_, world.start_registers());
    try {
      rtl_.emplace(*core_, world, false);
    } catch (const hdl::CoreFailure& stop) {
      stop_in_reset_ = stop;
    }
  }

  std::uint64_t run(World& world, Bus& bus, Observer* observer) override {
    const Cycle start = world.cycle;
    try {
      if (stop_in_reset_) throw hdl::CoreFailure(*stop_in_reset_);
      LockStep<Model, Model, ProbedCore<Pins>, false> bench(model_, *rtl_, world, bus, observer);
      for (bool more = true; more; more = bench.after_edge()) {
        const Inputs inputs = bench.answer();
        rtl_->drive(inputs);
        if (!bench.before_edge(inputs)) break;
        model_.clock(inputs);
        rtl_->clock();
      }
    } catch (const hdl::CoreFailure& stop) {
      fail_as_stopped(world, stop, world.next_pc);
      bus.end_quantum();
    }
    return 2 * (world.cycle - start);
  }

  CycleView view(Cycle cycle, const Inputs& inputs) override {
    try {
      if (rtl_ && !failure_) {
        rtl_->drive(inputs);
        return view_of(cycle, model_, *rtl_, inputs);
      }
    } catch (const hdl::CoreFailure&) {
      // Its pins still show the last cycle that it finished.
      return view_of(cycle, model_, *rtl_, inputs);
    }
    return view_of(cycle, model_, model_, inputs);
  }

  std::optional<RegisterValues> model_registers() const override { return registers_of(model_); }
  std::optional<RegisterValues> rtl_registers() const override {
    return rtl_ && !failure_ ? registers_of(*rtl_) : registers_of(model_);
  }
  std::string take_output() override { return rtl_ ? rtl_->instance().take_output() : ""; }

 private:
  SharedCore core_;
  Model model_;
  std::optional<ProbedCore<Pins>> rtl_;
  std::optional<hdl::CoreFailure> stop_in_reset_;
};

template <class Pins>
std::string lack_of(const hdl::Design& design) {
  try {
    const auto instance = design.start({.clock = design.find_port("clk_i").value()});
    const Pins pins{{{design, instance->pins()}}};
    if (!pins.lack.empty()) return pins.lack;
    if (register_file_of(*instance).empty()) return "the register file of rtl/, u_register_file";
  } catch (const hdl::CoreFailure&) {  // NOLINT(bugprone-empty-catch)
    // The run will stop in the same way, and say so.
  }
  return {};
}

}  // namespace

std::string lack_for_cycle_check(const UserCore& core) {
  return core.has_pipeline_probe ? lack_of<PipelinePins>(*core.design)
                                 : lack_of<StepPins>(*core.design);
}

std::unique_ptr<Cores> make_cycle_checker(SharedCore core, const World& world) {
  using step::Core;
  if (core->has_pipeline_probe) {
    return std::make_unique<CycleChecker<pipeline::Core, PipelinePins>>(std::move(core), world);
  }
  if (world.setup.core == CoreKind::e) {
    return std::make_unique<CycleChecker<Core<Variant::economy>, StepPins>>(std::move(core), world);
  }
  return std::make_unique<CycleChecker<Core<Variant::full>, StepPins>>(std::move(core), world);
}

}  // namespace n2sim::user_core
