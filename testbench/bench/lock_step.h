// One cycle of the testbench, for a model, an RTL core or both, through either SystemC face:
//   answer()         makes the access that the cores ask for, once, and gives their inputs
//   before_edge()    compares the probes, now that they have settled on those inputs
//   after_edge()     compares the ports, and hands any retirement to the supervisor
#pragma once

#include "testbench/bench/observer.h"
#include "testbench/bench/supervisor.h"

namespace n2sim {

// Stands for the side that a run leaves out.
struct Absent {};

template <class Side>
inline constexpr bool kPresent = !std::is_same_v<Side, Absent>;

// Lets an optional build its view in place: to zero one and then copy another over it costs as much
// as the cycle does.
template <class Side>
struct ViewMaker {
  const Side& side;
  const Inputs& inputs;

  [[gnu::always_inline]] operator CoreView() const { return view_of(side, inputs); }
};

template <class Side>
[[gnu::always_inline]] inline std::optional<CoreView> side_view(const Side& side,
                                                                const Inputs& inputs) {
  if constexpr (kPresent<Side>) {
    return std::optional<CoreView>(std::in_place, ViewMaker<Side>{side, inputs});
  } else {
    return std::nullopt;
  }
}

template <class Model, class Rtl>
[[gnu::always_inline]] inline CycleView view_of(Cycle cycle, const Model& model, const Rtl& rtl,
                                                const Inputs& inputs) {
  return {cycle, inputs, side_view(model, inputs), side_view(rtl, inputs)};
}

template <class Side>
std::optional<RegisterValues> registers_of(const Side& side) {
  if constexpr (kPresent<Side>) {
    RegisterValues values{};
    for (unsigned i = 0; i < kRegisterCount; ++i) {
      values.at(i) = side.registers().read(static_cast<Reg>(i));
    }
    return values;
  }
  return std::nullopt;
}

template <class Side>
void set_registers(Side& side, const RegisterValues& values) {
  if constexpr (kPresent<Side>) {
    for (unsigned i = 1; i < kRegisterCount; ++i) {
      side.registers().write(static_cast<Reg>(i), values.at(i));
    }
  }
}

// `Design` is the model's class, whichever sides run. With kPlain there are no wait states and no
// observer, and the code for them goes away.
template <class Design, class Model, class Rtl, bool kPlain>
class LockStep {
 public:
  LockStep(const Model& model, const Rtl& rtl, World& world, Bus& bus, Observer* observer)
      : model_(model),
        rtl_(rtl),
        world_(world),
        bus_(bus),
        observer_(observer),
        cycle_(world.cycle),
        instruction_port_(world.instruction_port) {}
  LockStep(const LockStep&) = delete;
  LockStep& operator=(const LockStep&) = delete;

  [[gnu::always_inline]] ~LockStep() {
    world_.cycle = cycle_;
    world_.instruction_port = instruction_port_;
  }

  [[gnu::always_inline]] Inputs answer() {
    const Word irq = bus_.irq();  // from before this cycle's access
    return {answer_fetch(leader().instruction_request()), answer_data(leader().data_request()),
            irq};
  }

  // Whether to go on to the edge.
  [[gnu::always_inline]] bool before_edge(const Inputs& inputs) {
    if constexpr (kBoth) {
      const auto& expected = model_.probe(inputs);
      if (mismatch(expected, rtl_.probe(inputs))) [[unlikely]] {
        world_.inputs_at_divergence = inputs;
        return diverge();
      }
    }
    if (!kPlain && observer_ != nullptr && (observer_->wants_detail || is_eventful()))
        [[unlikely]] {
      const CycleView view{
          cycle_, inputs, side_view(model_, inputs),
          kBoth && !observer_->wants_detail ? std::nullopt : side_view(rtl_, inputs)};
      observer_->on_cycle(view);
    }
    return true;
  }

  // Whether the quantum goes on.
  [[gnu::always_inline]] bool after_edge() {
    ++cycle_;
    if constexpr (kBoth) {
      if (!requests_agree()) [[unlikely]]
        return diverge();
    }
    if (leader().retiring()) {
      const Retirement retired = leader().retirement();
      if constexpr (kBoth) {
        if (!retirement_agrees(retired)) [[unlikely]]
          return diverge();
      }
      retire(retired);
    } else if constexpr (kBoth) {
      if (rtl_.retiring()) [[unlikely]]
        return diverge();
    }
    return cycle_ < bus_.horizon();
  }

 private:
  static constexpr bool kBoth = kPresent<Model> && kPresent<Rtl>;

  const auto& leader() const {
    if constexpr (kPresent<Model>) {
      return model_;
    } else {
      return rtl_;
    }
  }

  [[gnu::always_inline]] bool is_eventful() const {
    const DataRequest data = leader().data_request();
    return Design::kPipelinedFetch || leader().retiring() || data.read || data.write;
  }

  BusNoise noise(unsigned port) const {
    if (kPlain || !world_.setup.wait_states.random) return {};
    return BusNoise::at(world_.setup.seed, port, cycle_);
  }

  [[gnu::always_inline]] BusResponse answer_fetch(const InstructionRequest& request) {
    const BusNoise chance = noise(0);
    BusResponse response{.readdata = chance.garbage};
    response.waitrequest =
        !kPlain && instruction_port_.waitrequest(request.read, world_.setup.wait_states, chance);
    const bool accepted = request.read && !response.waitrequest;
    if constexpr (Design::kPipelinedFetch) {
      instruction_port_.return_read(response, chance);
      if (accepted) instruction_port_.accept_read(bus_.fetch(request.address));
    } else if (accepted) {
      response.readdata = bus_.fetch(request.address);
    }
    return response;
  }

  [[gnu::always_inline]] BusResponse answer_data(const DataRequest& request) {
    const BusNoise chance = noise(1);
    const bool requested = request.read || request.write;
    const bool waits =
        !kPlain && world_.data_port.waitrequest(requested, world_.setup.wait_states, chance);
    if (requested && !waits) return bus_.access(request, cycle_);
    return {.waitrequest = waits, .readdata = chance.garbage};
  }

  [[gnu::always_inline]] bool requests_agree() const {
    const InstructionRequest fetch = model_.instruction_request();
    if (mismatch(fetch, rtl_.instruction_request())) return false;
    const DataRequest data = model_.data_request();
    if (data.read || data.write) return !mismatch(data, rtl_.data_request());
    // The same, but here the compiler knows that there is no payload to compare.
    return !mismatch({}, rtl_.data_request());
  }

  [[gnu::always_inline]] bool retirement_agrees(const Retirement& retired) const {
    return !mismatch(retired, rtl_.retirement()) &&
           model_.registers().read(retired.rd) == rtl_.registers().read(retired.rd);
  }

  [[gnu::always_inline]] void retire(const Retirement& retired) {
    ++world_.instructions;
    if constexpr (kBoth)
      world_.history[world_.history_size++ % World::kHistory] = {cycle_, retired};
    if (needs_examining<Design::kVariant>(world_, bus_, retired)) [[unlikely]] {
      const ControlRegisters control = leader().control_registers();
      world_.cycle = cycle_;
      examine(world_, bus_, retired,
              {control.enabled_lines(), control.status, leader().registers().read(Reg::r4),
               leader().registers().read(Reg::r5), control.shadow_top});
    }
  }

  bool diverge() {
    world_.verdict.status = Status::diverged;
    bus_.end_quantum();
    return false;
  }

  const Model& model_;
  const Rtl& rtl_;
  World& world_;
  Bus& bus_;
  Observer* observer_;
  // Copies, so that they can stay in the host's registers.
  Cycle cycle_;
  AvalonTiming instruction_port_;
};

}  // namespace n2sim
