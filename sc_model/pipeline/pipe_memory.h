// M: the last stage at which an instruction can still give way to an interrupt, or be stopped by
// the shadow stack.
#pragma once

#include "sc_model/common/shadow_stack.h"
#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

constexpr bool serializes(Action action) {
  return action == Action::wrctl || action == Action::eret || action == Action::bret ||
         action == Action::flush_pipeline;
}

// The instruction in M, as it enters A.
constexpr void enter_a(Slot& m, const ControlRegisters& control_registers, Word irq,
                       const Straps& straps) {
  if (straps.shadow_stack && m.valid) [[unlikely]] {
    const Resolution checked =
        guarded({m.result, m.next_pc, m.cause}, control_registers, m.control->action, m.a);
    m.cause = checked.cause;
    m.result = checked.result;
  }
  if (control_registers.interrupt_pending(irq) && m.valid) [[unlikely]] {
    m.cause = Cause::interrupt;
    m.result = 0;
  }
  m.flush = serializes(m.control->action) ? Flush::serialize : Flush::none;
  if (m.cause != Cause::none) [[unlikely]] {
    m.flush = Flush::exception;
    m.rd = link_register_of(m.cause);
    m.next_pc = vector_of(m.cause, straps);
  }
}

}  // namespace n2sim::pipeline
