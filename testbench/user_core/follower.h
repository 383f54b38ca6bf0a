// What strengths 2 and 3 share. The core leads, at its own pace, and the reference follows it.
#pragma once

#include <deque>

#include "testbench/bench/supervisor.h"
#include "testbench/user_core/checkers.h"
#include "testbench/user_core/reference.h"
#include "testbench/user_core/trials.h"
#include "testbench/user_core/words.h"

namespace n2sim::user_core {

// A load or a store as it was on the bus.
struct Transfer {
  bool write = false;
  Sample address;
  Sample data;
  Sample lanes;
  Cycle cycle = 0;
};

class Follower : public Checker {
 public:
  CycleView view(Cycle cycle, const Inputs& inputs) override;
  std::optional<RegisterValues> model_registers() const override { return std::nullopt; }
  // Those of the reference.
  std::optional<RegisterValues> rtl_registers() const override;
  std::string take_output() override { return harness_ ? harness_->instance().take_output() : ""; }
  std::optional<Failure> explain(const World& world) const override;
  Retirement expectation() const override {
    return latest_step() != nullptr ? latest_step()->retired : Retirement{};
  }

  Cycle last_unwatched_cycle() const {
    return observed_ || bus_->irq() != irq_ || bus_->horizon() == 0
               ? now()
               : std::min(deadline_, bus_->horizon() - 1);
  }

 protected:
  // Which registers of a failing instruction may have been wrong before it.
  enum Suspects : unsigned { kNeither = 0, kOperandA = 1, kOperandB = 2, kBothOperands = 3 };

  Follower(SharedCore core, const World& world);

  // `Self` is a client of the harness, and has on_timeout() and kUsualTiming.
  template <class Self>
  [[gnu::always_inline]] std::uint64_t run_quantum(Self& self, World& world, Bus& bus,
                                                   Observer* observer) {
    const Cycle start = world.cycle;
    world_ = &world;
    bus_ = &bus;
    observed_ = observer != nullptr;
    try {
      if (!harness_) harness_.emplace(*core_, Conditions::of(world.setup));
      harness_->timing() == Self::kUsualTiming
          ? loop<Self::kUsualTiming>(self, world, bus, observer)
          : loop<Timing::any>(self, world, bus, observer);
    } catch (const hdl::CoreFailure& stop) {
      fail_as_stopped(world, stop, current_pc());
      bus.end_quantum();
    }
    return 2 * (world.cycle - start);
  }

  // The instruction that the core is known to have turned to last; null before the first.
  const Step* latest_step() const;
  // That of the instruction under way.
  Address current_pc() const;
  Cycle now() const { return world_->cycle; }
  void note_progress() { deadline_ = now() + patience_; }

  [[gnu::always_inline]] Word serve_fetch(Address address) {
    if (serving_boot_) [[unlikely]]
      return serve_boot(address);
    return program_word(address);
  }
  [[gnu::always_inline]] Word program_word(Address address) {
    const Word word = bus_->fetch(address);
    return word == kSemihostingRequest && !core_->has(kBreakVector) ? kServedRequest : word;
  }
  bool booting() const { return reference_.count() < boot_steps_; }
  Word boot_word() const { return boot_.at(reference_.count()).second; }

  // Commits the planned step and shows it to the supervisor, which may end the run.
  [[gnu::always_inline]] void retire() {
    Step& step = reference_.planned();
    retire(step, step.control().action == Action::rdctl || booting());
  }
  // `step` is the planned one, and is special if it reads a control register or is no part of the
  // program.
  [[gnu::always_inline]] void retire(Step& step, bool special) {
    if (special || observed_ || irq_ != 0) [[unlikely]] {
      if (!prepare_to_retire(step)) return;
    }
    reference_.commit(step);
    note_progress();
    ++world_->instructions;
    if (needs_examining<Variant::economy>(*world_, *bus_, step.retired) ||
        step.retired.instruction == kServedRequest) [[unlikely]]
      supervise(step);
  }

  // A branch to itself ends the program, but only once the core has been seen to go round.
  bool must_see_again(const Step& step) {
    if (step.retired.next_pc != step.retired.pc || step.retired.rd != Reg::zero) [[likely]] {
      rounds_ = 0;
      return false;
    }
    return is_early_round();
  }

  // The ends that the core cannot be followed through: a jump through a register that was never
  // written, which is how the entry point returns. True if `step` was one.
  bool ends_at_unknown_jump(Step& step);
  void note_unknown_value(const Step& step);
  void note_guess(const Step& step) { guess_ = step; }

  // Lines that have been high at some time while the latest instructions were under way.
  Word recent_irq() const {
    return now() - irq_changed_ < irq_window_ ? irq_ | earlier_irq_ : irq_;
  }
  // Those that have been high for all that time.
  Word steady_irq() const { return now() - irq_changed_ < irq_window_ ? 0 : irq_; }
  bool may_interrupt() const {
    return core_->has(kIrq) && reference_.control().interrupt_pending(recent_irq());
  }

  [[gnu::always_inline]] Transfer transfer(unsigned bus, bool write) const {
    return {write, harness_->address(bus), harness_->sample(on_bus(bus, kWriteData)),
            harness_->sample(on_bus(bus, kByteEnable)), now()};
  }
  // The low bits may be on the bus, or dropped.
  bool has_address(const Step& step, Sample address) const {
    const Address expected = step.retired.address;
    return address.is(expected, data_mask_) || address.is(expected & ~Address{3}, data_mask_);
  }
  [[gnu::always_inline]] bool is_plainly_right(const Step& step, const Transfer& seen) const {
    return step.control().access == Access::word && !step.operands_unknown() &&
           seen.write == step.retired.store && seen.lanes.is(0b1111) &&
           seen.address.is(step.retired.address, data_mask_) &&
           (!seen.write || seen.data.is(step.b));
  }
  // Whether it is the access that `step` should make. If not, the run has failed.
  [[gnu::always_inline]] bool check(const Step& step, const Transfer& seen) {
    return is_plainly_right(step, seen) || check_closely(step, seen);
  }
  static DataRequest request_of(const Transfer& seen) {
    return {!seen.write, seen.write, static_cast<std::uint8_t>(seen.lanes.value),
            seen.address.value & ~Address{3}, seen.data.value};
  }
  // Notes a checked access and its data in the planned step. False if it was to no memory.
  bool complete(Step& step, const Transfer& seen, const BusResponse& response);

  // Fails the run at the step of that number. `text` follows the instruction in the message.
  void mismatch(std::uint64_t number, Cycle cycle, std::string_view signal, Word expected,
                Sample actual, const std::string& text, Suspects suspects = kNeither);
  void wrong_path(std::uint64_t number, Cycle cycle, std::string_view signal, Sample actual);
  void extra_transfer(std::uint64_t number, const Transfer& seen);
  void missing_transfer(Cycle cycle);
  void hang(std::string_view awaited);
  void note_outputs();

  SharedCore core_;
  World* world_ = nullptr;
  Bus* bus_ = nullptr;
  std::optional<Harness> harness_;
  Address fetch_mask_;
  Address data_mask_;
  bool holding_ = false;  // a planned step
  Cycle deadline_;
  Stimulus stimulus_;
  Reference reference_;

 private:
  template <Timing kTiming, class Self>
  [[gnu::noinline]] void loop(Self& self, World& world, Bus& bus, Observer* observer) {
    do {
      if (bus.irq() != irq_) [[unlikely]]
        change_irq(bus.irq());
      harness_->tick<kTiming>(self, world.cycle);
      if (kTiming == Timing::any && harness_->undefined_write()) [[unlikely]]
        fail_at_undefined_write();
      if (world.cycle >= deadline_ && world.running()) [[unlikely]]
        self.on_timeout();
      if (observer != nullptr) [[unlikely]]
        show_cycle(*observer);
    } while (++world.cycle < bus.horizon());
  }

  bool is_early_round();
  void fail_at_undefined_write();
  void show_cycle(Observer& observer);
  Word serve_boot(Address address);
  void change_irq(Word lines);
  bool prepare_to_retire(Step& step);
  void supervise(const Step& step);
  bool check_closely(const Step& step, const Transfer& seen);
  void report(Failure failure);
  void stop_at_unknown(const Step& step, std::string_view use);

  Cycle patience_;
  std::vector<std::pair<Address, Word>> boot_;  // the way from address 0 to the entry point
  std::uint64_t boot_steps_;
  bool serving_boot_;
  bool observed_ = false;
  unsigned rounds_ = 0;
  Cycle latest_round_ = 0;
  unsigned rounds_needed_;  // more on a bus, where one fetch may last for several cycles
  std::deque<Retirement> unshown_;

  Word irq_ = 0;
  Word previous_irq_ = 0;
  Word earlier_irq_ = 0;  // all that were high shortly before the latest change
  Cycle irq_changed_ = 0;
  Cycle irq_window_;
  unsigned ignored_interrupt_for_ = 0;  // instructions

  std::optional<Step> guess_;  // the latest branch that had to be taken on the core's word
  std::uint64_t failed_step_ = 0;
  Suspects suspects_ = kNeither;
  mutable std::optional<Failure> explained_;
};

// "0x0000002a", with an X for each digit that has an undefined bit.
std::string text_of(Sample sample);

}  // namespace n2sim::user_core
