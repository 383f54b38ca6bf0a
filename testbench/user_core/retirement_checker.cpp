// How the records of a retirement port are compared.
#include "testbench/user_core/retirement_checker.h"

#include <fmt/core.h>

namespace n2sim::user_core {

RetirementChecker::RetirementChecker(SharedCore core, const World& world)
    : Follower(std::move(core), world),
      exact_loads_(core_->loads_are_exact()),
      is_verilog_(core_->design->language() == hdl::Language::verilog),
      has_more_ports_(core_->has(kRetireCause) || core_->has(kRetireInstruction) ||
                      core_->has(kRetireNextPc)),
      pc_mask_(~Address{0} >> (32 - core_->port(kRetirePc).width)) {}

std::uint64_t RetirementChecker::run(World& world, Bus& bus, Observer* observer) {
  return run_quantum(*this, world, bus, observer);
}

Word RetirementChecker::on_read(unsigned bus) {
  const bool shares_bus = bus == 0 && core_->data_bus() == 0;
  if (bus == 0 && (!shares_bus || harness_->active(kFetch))) return on_fetch();
  Access& access = make_access(bus, false);
  const bool may_be_fetch = shares_bus && !core_->has(kFetch);
  if (may_be_fetch && bus_->page(access.seen.address.value) != nullptr) {
    access.response.readdata = on_fetch();
  }
  return access.response.readdata;
}

void RetirementChecker::before_edge() {
  if (!records_.empty()) [[unlikely]]
    return take_in_turn();
  if (harness_->bits(kRetireValid) == 0) return;
  if (!is_verilog_ || !take_plainly()) [[unlikely]]
    take_in_turn();
}

void RetirementChecker::on_timeout() {
  if (!records_.empty()) return missing_transfer(records_.front().cycle);
  // A core may stop at a break, or at a word that it does not know, and never retire it.
  const Step& step = reference_.plan(expected_word(), now());
  if (step.retired.cause != Cause::none &&
      fetched_.at(step.retired.pc / 4 % fetched_.size()) == ~(step.retired.pc & fetch_mask_)) {
    if (all_claimed(kNever)) retire();
    if (!world_->running()) return;
  }
  hang("its retirement");
}

// The usual instruction, straight from Verilog's pins. False, with nothing done, for any other.
bool RetirementChecker::take_plainly() {
  const Harness& core = *harness_;
  const bool at_pc = ((core.bits(kRetirePc) ^ reference_.pc()) & pc_mask_) == 0;
  if (!at_pc || booting() || !world_->running()) [[unlikely]]
    return false;
  Step& step = reference_.plan(program_word(reference_.pc()), now());
  const Retirement& retired = step.retired;
  if (retired.cause != Cause::none || step.operands_unknown() || retired.next_pc == retired.pc ||
      step.control().action == Action::rdctl) [[unlikely]]
    return false;
  const bool moves_data = retired.load || retired.store;
  if (moves_data && !has_plain_access(step)) [[unlikely]]
    return false;
  const Word rd = core.bits(kRetireWrites) != 0 ? core.bits(kRetireRegister) : 0;
  if (rd != number(retired.rd) || (rd != 0 && core.bits(kRetireValue) != retired.rd_value) ||
      (has_more_ports_ && !more_ports_agree(retired))) [[unlikely]]
    return false;

  if (moves_data) {
    complete(step, accesses_.front().seen, accesses_.front().response);
    accesses_.pop_front();
  }
  must_see_again(step);
  previous_cycle_ = now();
  retire(step, /*special=*/false);
  return true;
}

// Whether the oldest access is just what `step` should make. A load is given its value.
bool RetirementChecker::has_plain_access(Step& step) const {
  if (!exact_loads_ || accesses_.empty()) [[unlikely]]
    return false;
  const auto& [seen, mapped, response] = accesses_.front();
  if (!mapped || response.waitrequest || !is_plainly_right(step, seen)) [[unlikely]]
    return false;
  if (!seen.write) reference_.load(step, seen.address.value & ~Address{3}, response.readdata);
  return !step.result_unknown;
}

bool RetirementChecker::more_ports_agree(const Retirement& retired) const {
  const Harness& core = *harness_;
  return core.sample(kRetireCause).is(0) &&
         (!core_->has(kRetireInstruction) ||
          core.sample(kRetireInstruction).is(retired.instruction)) &&
         (!core_->has(kRetireNextPc) || core.sample(kRetireNextPc).is(retired.next_pc, pc_mask_));
}

[[gnu::noinline]] void RetirementChecker::take_in_turn() {
  if (records_.empty()) {
    if (!harness_->active(kRetireValid)) return;
    if (const Record seen = record(); !take(seen)) records_.push_back(seen);
    return;
  }
  if (harness_->active(kRetireValid)) records_.push_back(record());
  while (!records_.empty() && take(records_.front())) records_.pop_front();
}

RetirementChecker::Record RetirementChecker::record() const {
  const Harness& core = *harness_;
  return {core.sample(kRetirePc),
          core.active(kRetireWrites) ? core.sample(kRetireRegister) : Sample{},
          core.sample(kRetireValue),
          core.sample(kRetireInstruction),
          core.sample(kRetireNextPc),
          core.sample(kRetireCause),
          now()};
}

Word RetirementChecker::on_fetch() {
  const Address address = harness_->address(0).value;
  fetched_[address / 4 % fetched_.size()] = ~address;
  return serve_fetch(address);
}

Word RetirementChecker::expected_word() {
  return booting() ? boot_word() : program_word(reference_.pc());
}

// False if it must wait for its load or store.
bool RetirementChecker::take(const Record& seen) {
  if (!world_->running()) return true;
  if (!seen.pc.is(reference_.pc(), pc_mask_) && !follow_elsewhere(seen)) [[unlikely]]
    return true;
  Word word = expected_word();
  if (core_->has(kRetireInstruction) && !seen.instruction.is(word)) [[unlikely]] {
    if (!accept_word(seen, word)) return true;
  }
  Step& step = reference_.plan(word, seen.cycle);
  if (!seen.cause.is(static_cast<Word>(step.retired.cause)) || step.retired.cause != Cause::none ||
      step.a_unknown || step.b_unknown) [[unlikely]] {
    if (!take_unusual(step, seen)) return true;
  }
  if (step.retired.load || step.retired.store) {
    if (!find_access(step)) return false;
    if (!claim_access(step)) return true;
  }
  if (!check_result(step, seen)) return true;
  if (must_see_again(step)) return true;
  if (step.retired.next_pc == step.retired.pc && !all_claimed(previous_cycle_)) return true;
  previous_cycle_ = seen.cycle;
  retire();
  return true;
}

// Whether the address is explained by a guess, or by an exception that the port does not show.
[[gnu::noinline]] bool RetirementChecker::follow_elsewhere(const Record& seen) {
  if (guessed_other_way_ && seen.pc.is(*guessed_other_way_, pc_mask_) &&
      guessed_step_ + 1 == reference_.count()) {
    reference_.redirect(*guessed_other_way_);
    return true;
  }
  Step& step = reference_.plan(expected_word(), seen.cycle);
  if (!core_->has(kRetireCause) || step.retired.cause == Cause::breakpoint) {
    const bool at_vector = seen.pc.is(world_->setup.board->exception_vector);
    if (at_vector && step.retired.cause == Cause::none && may_interrupt())
      reference_.raise(step, Cause::interrupt);
    if (step.retired.cause != Cause::none && (at_vector || seen.pc.is(step.retired.next_pc))) {
      retire();
      return world_->running();
    }
  }
  wrong_path(reference_.count() - std::min<std::uint64_t>(reference_.count(), 1), seen.cycle,
             "retire_pc", seen.pc);
  return false;
}

// A word that has been stored to may have been fetched before that, and an interrupted one need
// not have been fetched at all.
[[gnu::noinline]] bool RetirementChecker::accept_word(const Record& seen, Word& word) {
  if (seen.cause.is(static_cast<Word>(Cause::interrupt))) return true;
  const Address pc = reference_.pc();
  if (world_->memory.contains(pc) && (world_->memory.origin(pc) & kWritten) != 0) {
    word = seen.instruction.value;
    return true;
  }
  reference_.plan(word, seen.cycle);
  mismatch(reference_.count(), seen.cycle, "retire_instruction", word, seen.instruction,
           fmt::format("is the word {:#010x}, but the core retired {}", word,
                       text_of(seen.instruction)));
  return false;
}

// False if there is no more to compare.
[[gnu::noinline]] bool RetirementChecker::take_unusual(Step& step, const Record& seen) {
  const Retirement& retired = step.retired;
  const bool interrupted = seen.cause.is(static_cast<Word>(Cause::interrupt));
  if (interrupted && may_interrupt()) reference_.raise(step, Cause::interrupt);
  const auto cause = static_cast<Word>(retired.cause);
  // A break ends the run, whatever the core makes of it. So does any other exception if there is
  // no handler; and if there is one, the next address will show whether the core went there.
  if (retired.cause == Cause::breakpoint || (cause != 0 && seen.cause.is(0))) {
    if (retired.cause != Cause::breakpoint || all_claimed(previous_cycle_)) retire();
    return false;
  }
  if (core_->has(kRetireCause) && !seen.cause.is(cause)) {
    mismatch(reference_.count(), seen.cycle, "retire_cause", cause, seen.cause,
             interrupted ? "was interrupted, though no interrupt was both pending and enabled"
                         : fmt::format("should retire with cause {}, but the core gave {}", cause,
                                       seen.cause.value));
    return false;
  }
  if (cause != 0) return true;
  if (ends_at_unknown_jump(step)) return false;
  if (step.is_conditional() && step.operands_unknown()) follow_guess(step, seen);
  return true;
}

void RetirementChecker::follow_guess(Step& step, const Record& seen) {
  note_unknown_value(step);
  if (!core_->has(kRetireNextPc)) {
    guessed_other_way_ = step.other_way();
    guessed_step_ = reference_.count();
  } else if (seen.next_pc.is(step.other_way(), pc_mask_)) {
    step.retired.next_pc = step.other_way();
  }
}

bool RetirementChecker::check_result(Step& step, const Record& seen) {
  Retirement& retired = step.retired;
  if (step.control().action == Action::rdctl && retired.cause == Cause::none) [[unlikely]] {
    const Word lines = seen.value.value & recent_irq();
    retired.rd_value = reference_.control().read(retired.instruction, lines | steady_irq());
  }
  const bool value_right = retired.rd == Reg::zero || seen.value.is(retired.rd_value);
  const bool goes_right = !core_->has(kRetireNextPc) || seen.next_pc.is(retired.next_pc, pc_mask_);
  return (seen.reg.is(number(retired.rd)) && value_right && goes_right && !step.result_unknown) ||
         check_result_closely(step, seen, value_right, goes_right);
}

[[gnu::noinline]] bool RetirementChecker::check_result_closely(const Step& step, const Record& seen,
                                                               bool value_right, bool goes_right) {
  const Retirement& retired = step.retired;
  const Control& control = step.control();
  const auto register_text = [](Word index) {
    return index == 0 ? "no register" : std::string(name(static_cast<Reg>(index)));
  };
  if (!seen.reg.is(number(retired.rd))) {
    mismatch(
        reference_.count(), seen.cycle, "retire_rd", number(retired.rd), seen.reg,
        fmt::format("should write {}, but the core wrote {}", register_text(number(retired.rd)),
                    seen.reg.undefined != 0 ? "an undefined one" : register_text(seen.reg.value)));
  } else if (!value_right && !step.result_unknown) {
    mismatch(reference_.count(), seen.cycle, "retire_rd_value", retired.rd_value, seen.value,
             fmt::format("should make {} {:#010x}, but the core made it {}", name(retired.rd),
                         retired.rd_value, text_of(seen.value)),
             Suspects{(control.reads_a && !retired.load ? kOperandA : 0U) |
                      (control.reads_b ? kOperandB : 0U)});
  } else if (!goes_right) {
    holding_ = true;
    wrong_path(reference_.count(), seen.cycle, "retire_next_pc", seen.next_pc);
  } else if (retired.rd != Reg::zero && !retired.load) {
    note_unknown_value(step);
  }
  return world_->running();
}

std::unique_ptr<Cores> make_retirement_checker(SharedCore core, const World& world) {
  return std::make_unique<RetirementChecker>(std::move(core), world);
}

}  // namespace n2sim::user_core
