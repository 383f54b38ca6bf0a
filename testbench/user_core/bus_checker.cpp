// How the fetches on a bus are followed.
#include "testbench/user_core/bus_checker.h"

#include <fmt/core.h>

namespace n2sim::user_core {

BusChecker::BusChecker(SharedCore core, const World& world)
    : Follower(std::move(core), world),
      marks_fetches_(core_->has(kFetch)),
      shares_bus_(core_->map.bus_count == 1),
      exact_loads_(core_->loads_are_exact()) {}

std::uint64_t BusChecker::run(World& world, Bus& bus, Observer* observer) {
  return run_quantum(*this, world, bus, observer);
}

Word BusChecker::on_read(unsigned bus) {
  const Sample address = harness_->address(bus);
  const bool is_fetch =
      bus == 0 &&
      (marks_fetches_ ? harness_->active(kFetch)
                      : !shares_bus_ || (awaits_ == Awaits::fetch && address.is(expected_)));
  const Word word = is_fetch ? on_fetch(address) : on_other_read(bus);
  stimulus_.add_read(word, now());
  return word;
}

void BusChecker::on_timeout() {
  if (awaits_ == Awaits::silence) {
    tally_.added_cycles += kSilence;
    return finish_step();
  }
  if (awaits_ == Awaits::fetch) {
    if (strays_ != 0 && !only_ran_ahead()) return fail_at_stray();
    if (goes_round() && strays_ == 0)
      return wrong_path(latest_number(), first_repeat_, "instr_address", {last_fetch_});
    return hang(fmt::format("the fetch of {:#010x}", expected_));
  }
  if (odd_read_ || ahead_.size() > 1 || detour() != nullptr || (goes_round() && !ahead_.empty()))
    return fail_without_transfer();
  const Retirement& retired = reference_.planned().retired;
  hang(fmt::format("its {} {:#010x}", retired.store ? "write to" : "read from",
                   retired.address & data_mask_));
}

std::uint64_t BusChecker::latest_number() const {
  return holding_ || reference_.count() == 0 ? reference_.count() : reference_.count() - 1;
}

Word BusChecker::on_fetch(Sample address) {
  const Word word = serve_fetch(address.value);
  if (awaits_ == Awaits::fetch && address.is(expected_) && world_->running()) [[likely]] {
    take({address, word, now()});
  } else {
    on_other_fetch({address, word, now()});
  }
  return word;
}

// The core has turned to the next instruction, and so has done the one before.
void BusChecker::take(const Fetch& fetch) {
  tally_.discarded_fetches += std::exchange(strays_, 0);
  last_fetch_ = fetch.address.value;
  if (holding_) {
    if (must_see_again(reference_.planned())) return;
    retire();
    if (!world_->running()) return;
  }
  Step& step = reference_.plan(fetch.word, fetch.cycle);
  step.prompt = fetch.prompt;
  holding_ = true;
  note_progress();
  expected_ = step.retired.next_pc & fetch_mask_;
  if (step.retired.load || step.retired.store) {
    awaits_ = Awaits::data;
  } else if (step.retired.cause != Cause::none || step.a_unknown || step.b_unknown) [[unlikely]] {
    take_unusual(step);
  }
}

void BusChecker::take_unusual(Step& step) {
  if (step.retired.cause == Cause::breakpoint && core_->map.break_stops) {
    awaits_ = Awaits::silence;
    deadline_ = now() + kSilence;
  } else if (step.retired.cause != Cause::none) {
    finish_step();  // with no handler this ends the run, whatever the core would make of it
  } else if (ends_at_unknown_jump(step)) {
    holding_ = false;
  } else if (step.is_conditional()) {
    note_guess(step);
    note_unknown_value(step);
  }
}

[[gnu::noinline]] void BusChecker::finish_step() {
  retire();
  holding_ = false;
  awaits_ = Awaits::fetch;
  expected_ = reference_.pc() & fetch_mask_;
}

[[gnu::noinline]] void BusChecker::take_late(const Fetch& fetch) { take(fetch); }

[[gnu::noinline]] void BusChecker::on_other_fetch(const Fetch& fetch) {
  if (!world_->running()) return;
  if (awaits_ == Awaits::fetch && fetch.address.is(expected_)) return take_late(fetch);
  if (fetch.address.is(last_fetch_)) return note_repeat();
  last_fetch_ = fetch.address.value;
  if (fetch.address.is(world_->setup.board->exception_vector) && takes_interrupt()) {
    return take_late(fetch);
  }
  if (awaits_ == Awaits::data) {
    ahead_.push_back({fetch.address, fetch.word, fetch.cycle, false});
    if (odd_read_ || ahead_.size() > kMaxStrays) fail_without_transfer();
    return;
  }
  Step& held = reference_.planned();
  if (holding_ && held.is_conditional() && held.operands_unknown() &&
      fetch.address.is(held.other_way(), fetch_mask_)) {
    held.retired.next_pc = held.other_way();
    return take_late(fetch);
  }
  on_stray(fetch);
}

// A read strobe may last for several cycles. One that comes again after a pause is a new fetch.
void BusChecker::note_repeat() {
  const bool paused = now() > std::exchange(latest_repeat_, now()) + 1;
  if (std::exchange(repeats_until_, deadline_) != deadline_) repeats_ = 0;
  if (paused && repeats_++ == 0) first_repeat_ = now();
}

// Whether the core, rather than being stuck, has been running one word over and over.
bool BusChecker::goes_round() const { return repeats_until_ == deadline_ && repeats_ > kMaxStrays; }

bool BusChecker::takes_interrupt() {
  if (awaits_ == Awaits::silence || !ahead_.empty() || booting()) return false;
  const bool replaces_held = holding_ && core_->map.interrupts_after_fetch && may_interrupt();
  if (!replaces_held) {
    if (awaits_ == Awaits::data) return false;
    // The instruction before may be the one that allows it.
    ControlRegisters after = reference_.control();
    const Step& held = reference_.planned();
    if (holding_) after.commit(held.control().action, held.retired.instruction, held.a);
    if (!core_->has(kIrq) || !after.interrupt_pending(recent_irq())) return false;
    if (holding_) finish_step();
    if (!world_->running()) return false;
    reference_.plan(program_word(reference_.pc()), now()).prompt = false;
  }
  reference_.raise(reference_.planned(), Cause::interrupt);
  finish_step();
  return world_->running();
}

// A fetch that the program has no need of: the core is guessing, or has gone wrong.
void BusChecker::on_stray(const Fetch& fetch) {
  // Of a word that was only fetched ahead and a jump, the jump is the one to report.
  if (strays_ == 0 || (only_ran_ahead() && !fetch.address.is(latest_stray_.value + 4)))
    first_stray_ = fetch;
  ++strays_;
  latest_stray_ = fetch.address;
  if (strays_ > kMaxStrays) return fail_at_stray();
  const Step* before = latest_step();
  const Opcode opcode = before == nullptr ? kRTypeOp : opcode_of(before->retired.instruction);
  if (core_->discards_after[opcode] || !fetch.prompt || !Stimulus::reaches(now()) ||
      may_fetch_again(fetch.address))
    return;
  const Trials trials{*core_, Conditions::of(world_->setup), stimulus_};
  if (trials.runs_word(now(), fetch.address.value)) {
    first_stray_ = fetch;
    fail_at_stray();
  } else {
    core_->discards_after.set(opcode);
  }
}

// A pipeline that has fetched the right words by luck may flush them, and fetch them again.
bool BusChecker::may_fetch_again(Sample address) const {
  constexpr std::uint64_t kDeepest = 8;
  bool is_recent = false;
  bool fetches_ahead = tally_.discarded_fetches != 0 || core_->discards_after.any();
  const std::uint64_t latest = latest_number();
  for (std::uint64_t i = latest - std::min(latest, kDeepest); i <= latest; ++i) {
    const Step& step = reference_.step(i);
    is_recent |= address.is(step.retired.pc, fetch_mask_);
    fetches_ahead |=
        address.is(step.retired.pc + 4, fetch_mask_) && step.control().pc_source != PcSource::next;
  }
  return is_recent && fetches_ahead;
}

// A core that is stuck may still hold its next address on the bus.
bool BusChecker::only_ran_ahead() const {
  return strays_ == 1 && holding_ && latest_stray_.is(latest_step()->retired.pc + 4);
}

void BusChecker::fail_at_stray() {
  wrong_path(latest_number(), first_stray_.cycle, "instr_address", first_stray_.address);
}

std::unique_ptr<Cores> make_bus_checker(SharedCore core, const World& world) {
  return std::make_unique<BusChecker>(std::move(core), world);
}

}  // namespace n2sim::user_core
