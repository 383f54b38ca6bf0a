// D: steer fetch where the target is known already, and gather the operands.
#pragma once

#include "sc_model/common/register_file.h"
#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

constexpr bool expected_taken(const Slot& branch) {
  return branch.control->alu_op == AluOp::always || predicts_taken(branch.counter);
}

// The word in F, as it enters D.
constexpr Slot decoded(const StageProbe& f, Counter counter, bool guess_returns) {
  if (!f.valid) return {};
  const Control& control = decode(f.instruction);
  Slot d{.control = &control,
         .valid = true,
         .rd = control.destination(f.instruction),
         .counter = counter,
         .pc = f.pc,
         .instruction = f.instruction};
  if (control.pc_source == PcSource::absolute || (guess_returns && control.action == Action::ret) ||
      (control.pc_source == PcSource::branch && expected_taken(d))) {
    d.flush = Flush::direct_jump;
  }
  return d;
}

// A result that is not in the register file yet.
struct Bypass {
  Reg rd = Reg::zero;
  Word value = 0;

  bool operator==(const Bypass&) const = default;
};

// The instruction in D, as it enters E. The youngest producer wins.
constexpr Slot issued(Slot d, const RegisterFile& registers, Bypass e, Bypass m, Bypass a,
                      Address return_guess) {
  const auto operand = [&](Reg reg) {
    Word value = registers.read(reg);
    value = reg == a.rd ? a.value : value;
    value = reg == m.rd ? m.value : value;
    value = reg == e.rd ? e.value : value;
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
  return d;
}

}  // namespace n2sim::pipeline
