// T3. The only step in which a call, return, branch or exception changes PC.
#pragma once

#include "sc_model/common/shadow_stack.h"
#include "sc_model/step/step_fetch.h"

namespace n2sim::step {

// The economy core copies RA to RZ, shifts it one bit a cycle, and takes a cycle to finish.
constexpr Progress shift_serially(Datapath& dp, const Control& control) {
  if (dp.count > control.operand_b(dp.ir, dp.rb) % 32) return Progress::done;
  dp.rz = dp.count == 0 ? dp.ra : alu(control.alu_op, dp.rz, 1);
  return Progress::working;
}

// Whether this cycle goes to a shift or a division that is not finished yet.
template <Variant V>
constexpr bool iterates(Datapath& dp, const Control& control) {
  if constexpr (V == Variant::economy) {
    return control.shifts() && shift_serially(dp, control) == Progress::working;
  }
  return control.action == Action::divide && dp.count + 1U < kDivideCycles &&
         !division_fails(control.alu_op, dp.ra, dp.rb);
}

template <Variant V>
[[gnu::always_inline]] inline Progress execute(Datapath& dp, const Control& control,
                                               ShadowStack& shadow_stack, const Straps& straps,
                                               Word irq) {
  if (!dp.interrupted && iterates<V>(dp, control)) return Progress::working;

  Resolution resolution{.cause = Cause::interrupt};
  if (!dp.interrupted) [[likely]] {
    resolution = resolve<V>(control, dp.ir, dp.ir_address, dp.ra, dp.rb);
    if (straps.shadow_stack) [[unlikely]] {
      resolution = guarded(resolution, dp.control_registers, control.action, dp.ra);
      if (resolution.cause == Cause::none)
        shadow_stack.commit(dp.control_registers, control.action, dp.ir_address);
    }
  }
  dp.rz = resolution.result;
  dp.rm = dp.rb;
  dp.cause = resolution.cause;
  if (dp.cause != Cause::none) [[unlikely]] {
    dp.control_registers.enter<V>(dp.cause, resolution.result);
    change_pc(dp, vector_of(dp.cause, straps));
  } else {
    if (control.action == Action::rdctl) dp.rz = dp.control_registers.read(dp.ir, irq);
    dp.control_registers.commit(control.action, dp.ir, dp.ra);
    change_pc(dp, resolution.next_pc);
  }
  return Progress::done;
}

}  // namespace n2sim::step
