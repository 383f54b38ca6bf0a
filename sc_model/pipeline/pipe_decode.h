// D: steer fetch where the target is known already, and gather the operands.
#pragma once

#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

constexpr bool expected_taken(const Slot& branch) {
  return branch.control->alu_op == AluOp::always || predicts_taken(branch.counter);
}

// The word in F, as it enters D.
constexpr void enter_d(Slot& d, const StageProbe& f, Counter counter, bool guess_returns) {
  if (!f.valid) return d.become_bubble();
  const Control& control = decode(f.instruction);
  const auto bit = [](bool wanted, Reg reg) { return (Word{wanted} << number(reg)) & ~Word{1}; };
  d.control = &control;
  d.valid = true;
  d.cause = Cause::none;
  d.rd = control.destination(f.instruction);
  d.late_writes = bit(control.late, d.rd);
  d.reads = bit(control.reads_a, register_a(f.instruction)) |
            bit(control.reads_b, register_b(f.instruction));
  d.pc = f.pc;
  d.instruction = f.instruction;
  d.counter = counter;
  const bool jumps = control.pc_source == PcSource::branch
                         ? expected_taken(d)
                         : control.pc_source == PcSource::absolute ||
                               (guess_returns && control.action == Action::ret);
  d.flush = jumps ? Flush::direct_jump : Flush::none;
}

// The instruction in D, as it enters E. `e` and `m` are the two ahead of it, with their results;
// `older` gives a register as the instruction in A leaves it. The youngest producer wins.
template <class Older>
constexpr void enter_e(Slot& d, Older older, const Slot& e, const Slot& m, Address return_guess) {
  if (!d.valid) return;
  const auto operand = [&](Reg reg) {
    Word value = older(reg);
    value = reg == m.rd ? m.result : value;
    value = reg == e.rd ? e.result : value;
    return reg == Reg::zero ? 0 : value;
  };
  d.a = operand(register_a(d.instruction));
  d.b = operand(register_b(d.instruction));

  // eret and bret also change status, so they wait for A.
  const Action action = d.control->action;
  const bool jumps =
      d.control->pc_source == PcSource::reg && action != Action::eret && action != Action::bret;
  const bool guessed_right = d.flush == Flush::direct_jump && d.a == return_guess;
  d.flush = jumps && !guessed_right ? Flush::register_jump : Flush::none;
}

}  // namespace n2sim::pipeline
