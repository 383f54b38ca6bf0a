// M: the last stage at which an instruction can still give way to an interrupt.
#pragma once

#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

constexpr bool serializes(Action action) {
  return action == Action::wrctl || action == Action::eret || action == Action::bret ||
         action == Action::flush_pipeline;
}

// The instruction in M, as it enters A.
constexpr Slot admitted(Slot m, bool interrupt_pending, const Straps& straps) {
  if (interrupt_pending && m.valid) [[unlikely]] {
    m.cause = Cause::interrupt;
    m.result = 0;
  }
  m.flush = serializes(m.control->action) ? Flush::serialize : Flush::none;
  if (m.cause != Cause::none) [[unlikely]] {
    m.flush = Flush::exception;
    m.rd = link_register_of(m.cause);
    m.next_pc = vector_of(m.cause, straps);
  }
  return m;
}

}  // namespace n2sim::pipeline
