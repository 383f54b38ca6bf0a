#include "testbench/fuzz/coverage.h"

#include <algorithm>
#include <bit>

namespace n2sim::fuzz {
namespace {

constexpr Word kNoInstruction = op("add");

// Worked out beforehand, as it is asked of every instruction.
struct Traits {
  Unit unit;
  Use a;
  Use b;
  Transfer transfer;
};

constexpr auto kTraits = [] {
  std::array<Traits, kOpcodeCount> all{};
  all.fill({Unit::none, Use::none, Use::none, Transfer::none});
  for (const Instruction& row : kInstructions) {
    all.at(opcode_of(row.bits)) = {unit_of(decode(row.bits)), use_of_a(row.bits),
                                   use_of_b(row.bits), transfer_of(row.bits)};
  }
  return all;
}();

Raised misaligned_destination(Action action) {
  switch (action) {
    case Action::branch: return Raised::misaligned_branch;
    case Action::jump: return Raised::misaligned_jmp;
    case Action::call: return Raised::misaligned_callr;
    case Action::ret: return Raised::misaligned_ret;
    case Action::eret: return Raised::misaligned_eret;
    default: return Raised::misaligned_bret;
  }
}

Raised raised_by(const Retirement& retired, Word b) {
  const Action action = decode(retired.instruction).action;
  switch (retired.cause) {
    case Cause::trap: return Raised::trap;
    case Cause::breakpoint: return Raised::breakpoint;
    case Cause::unimplemented: return Raised::unimplemented;
    case Cause::misaligned_data:
      return action == Action::load ? Raised::misaligned_load : Raised::misaligned_store;
    case Cause::misaligned_destination: return misaligned_destination(action);
    case Cause::division_error:
      return b == 0 ? Raised::division_by_zero : Raised::division_overflow;
    case Cause::shadow_stack_mismatch: return Raised::shadow_stack_mismatch;
    case Cause::shadow_stack_overflow: return Raised::shadow_stack_overflow;
    default: return Raised::illegal;
  }
}

std::size_t corner_of(Word value) {
  return static_cast<std::size_t>(std::ranges::find(kCornerOperands, value) -
                                  kCornerOperands.begin());
}

template <class Enum>
Hazard nth_from(Hazard first, Enum position) {
  return static_cast<Hazard>(static_cast<unsigned>(first) + static_cast<unsigned>(position) - 1);
}

}  // namespace

Coverage::Coverage(const World& world, Counts& counts)
    : counts_(counts),
      pipelined_(world.setup.core == CoreKind::f),
      shadow_stack_(world.setup.shadow_stack),
      return_predictor_(world.setup.return_predictor),
      values_(world.start_registers()),
      previous_(kNoInstruction) {
  wants_detail = false;
}

void Coverage::on_cycle(const CycleView& view) {
  const CoreView& core = view.leader();
  if (core.retirement.cause == Cause::interrupt && core.retirement.valid) {
    const Word enabled =
        std::visit([](const auto& probe) { return probe.control_registers.ienable; }, core.probe);
    interrupted(core.retirement, enabled & view.inputs.irq);
  } else if (core.retirement.valid) {
    retired(core.retirement);
  }
  if (const auto* probe = std::get_if<pipeline::Probe>(&core.probe)) {
    watch(*probe, view);
  } else {
    watch(std::get<step::Datapath>(core.probe), view);
  }
  waited_ |= view.inputs.data.waitrequest & (core.data.read | core.data.write);
}

void Coverage::count(Word instruction, Hazard hazard) {
  const Transfer transfer = kTraits[opcode_of(instruction)].transfer;
  if (transfer != Transfer::none) count(kTransferBins.at(transfer, hazard));
}

void Coverage::watch(const pipeline::Probe& probe, const CycleView& view) {
  using pipeline::Flush;
  using pipeline::Stall;
  // A request that had to wait is made again, whatever has been redirected since.
  const bool fetch_waits = view.leader().instruction.read && view.inputs.instruction.waitrequest;
  const bool new_fetch_waits = !std::exchange(fetch_waited_, fetch_waits) && fetch_waits;
  if (return_predictor_ && probe.stall <= Stall::late_result) follow_guess(probe);
  if (probe.stall == Stall::none && probe.flush == Flush::none) return;
  const auto count_in = [&](std::size_t first, std::size_t last, Hazard hazard) {
    const std::array stages{&probe.f, &probe.d, &probe.e, &probe.m};
    for (std::size_t i = first; i <= last; ++i) {
      if (stages[i]->valid) count(stages[i]->instruction, hazard);
    }
  };
  if (probe.stall == Stall::late_result) {
    // A call reads no register, so it can only wait behind an instruction that does.
    count_in(transfer_of(probe.f.instruction) == Transfer::call ? 0 : 1, 1,
             Hazard::stall_late_result);
  } else if (probe.stall != Stall::none) {
    count_in(1, 3, nth_from(Hazard::stall_late_result, probe.stall));
  }
  if (probe.flush == Flush::none) return;

  constexpr std::array<std::size_t, 7> kLastFlushed{0, 0, 1, 2, 2, 3, 3};
  const std::size_t last = kLastFlushed.at(static_cast<std::size_t>(probe.flush));
  count_in(std::min<std::size_t>(last, 1), last, nth_from(Hazard::flush_direct_jump, probe.flush));
  if (new_fetch_waits && probe.flush <= Flush::register_jump) {
    const bool early = probe.flush == Flush::direct_jump;
    count((early ? probe.d : probe.e).instruction, Hazard::wait_at_target);
  }
}

// A guess is made in D, E finds out whether it was right, and M whether the ret was to run at all.
void Coverage::follow_guess(const pipeline::Probe& probe) {
  using pipeline::Flush;
  const std::optional<Pattern> in_m = std::exchange(guess_, std::nullopt);
  if (in_m && probe.flush < Flush::serialize) count(kPatternBins.at(*in_m));
  if (probe.e.valid && transfer_of(probe.e.instruction) == Transfer::ret &&
      probe.flush <= Flush::register_jump) {
    const bool wrong = probe.flush == Flush::register_jump;
    guess_ = wrong ? Pattern::return_misguessed : Pattern::return_guessed;
  }
}

void Coverage::watch(const step::Datapath& datapath, const CycleView& view) {
  if (!datapath.retired) return;
  if (view.inputs.instruction.waitrequest) count(previous_, Hazard::wait_at_target);
}

void Coverage::interrupted(const Retirement& retired, Word lines) {
  count(kInstructionBins.at(opcode_of(retired.instruction), 1));
  count(retired.instruction, Hazard::interrupted);
  count(std::exchange(previous_, kNoInstruction), Hazard::interrupt_at_target);
  if (std::has_single_bit(lines)) count(kLineBins.at(std::countr_zero(lines)));
  now_ += kMaxDistance;
  values_[number(retired.rd)] = retired.rd_value;
}

void Coverage::retired(const Retirement& retired) {
  const Word word = retired.instruction;
  const Traits& traits = kTraits[opcode_of(word)];
  const Word b = values_[kB.of(word)];
  count(kInstructionBins.at(opcode_of(word), 0));
  if (traits.b < Use::branch_b && corner_of(b) < kCornerOperands.size() &&
      retired.cause != Cause::unimplemented) {
    const std::size_t a = corner_of(values_[kA.of(word)]);
    if (a < kCornerOperands.size()) count(kCornerBins.at(traits.unit, a, corner_of(b)));
  }

  ++now_;
  if (retired.cause == Cause::none) {
    read(register_a(word), traits.a);
    read(register_b(word), traits.b);
    completed(retired);
    previous_ = word;
  } else {
    count(kExceptionBins.at(raised_by(retired, b)));
    previous_ = kNoInstruction;
    now_ += kMaxDistance;
  }
  if (retired.rd != Reg::zero) {
    values_[number(retired.rd)] = retired.rd_value;
    written_[number(retired.rd)] = {now_, traits.unit};
    if (retired.cause != Cause::none) written_[number(retired.rd)] = {};
  }
  previous_waited_ = std::exchange(waited_, false);
}

void Coverage::read(Reg reg, Use use) {
  const Written& written = written_[number(reg)];
  const std::uint64_t distance = now_ - written.when;
  if (use != Use::none && distance <= kMaxDistance) {
    count(kDependenceBins.at(written.by, use, distance - 1));
  }
}

void Coverage::completed(const Retirement& retired) {
  const Word word = retired.instruction;
  const Control& control = decode(word);
  if (control.accesses_memory()) {
    count(kAccessBins.at(opcode_of(word), retired.address % 4, waited_));
  } else if (control.pc_source != PcSource::next) {
    // A branch by no distance at all goes to the same place either way.
    if (control.action == Action::branch && signed_imm16(word) != 0) {
      count(kInstructionBins.at(opcode_of(word), retired.next_pc == retired.pc + 4 ? 3 : 2));
    }
    follow_calls(retired);
  }
}

void Coverage::follow_calls(const Retirement& retired) {
  const Word word = retired.instruction;
  const Control& control = decode(word);
  if (shadow_stack_) count(word, Hazard::shadow_stack);
  if (!pipelined_) {
    if (previous_waited_) count(word, Hazard::stall_bus_wait);
    if (decode(previous_).action == Action::divide) count(word, Hazard::stall_divide);
  }

  const std::size_t target = retired.next_pc / 4 % called_.size();
  const bool by_register = control.pc_source == PcSource::reg;
  if (by_register && !open_calls_.empty() && open_calls_.back() == retired.next_pc) {
    open_calls_.pop_back();
  } else if (control.action == Action::call) {
    if (!open_calls_.empty() && open_calls_.back() == retired.pc + 4) {
      count(kPatternBins.at(Pattern::recursion));
    }
    open_calls_.push_back(retired.pc + 4);
    called_[target] = true;
    const std::size_t depth = open_calls_.size();
    if (depth >= 2 && depth <= 16 && std::has_single_bit(depth)) {
      count(kPatternBins.at(std::countr_zero(depth) - 1));
    }
  } else if (called_[target] && !open_calls_.empty() &&
             (control.action == Action::jump || control.alu_op == AluOp::always)) {
    count(kPatternBins.at(by_register ? Pattern::indirect_tail_call : Pattern::direct_tail_call));
  }
}

}  // namespace n2sim::fuzz
