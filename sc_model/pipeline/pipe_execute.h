// E: the ALU, the branch decision and the search for exceptions. A call's result is its return
// address, so the link register can be forwarded like any other.
#pragma once

#include "sc_model/pipeline/pipe_decode.h"

namespace n2sim::pipeline {

// The instruction in E, as it enters M. Late results are worked out here too; the hardware needs
// M or A for them, and the late-result stall keeps them from being used any sooner.
[[gnu::always_inline]] constexpr void enter_m(Slot& e) {
  if (!e.valid) return;
  const Control& control = *e.control;
  const Resolution resolution = resolve<Variant::full>(control, e.instruction, e.pc, e.a, e.b);
  e.cause = resolution.cause;
  e.next_pc = resolution.next_pc;
  e.result = resolution.result;
  e.flush = Flush::none;
  if (e.cause != Cause::none) [[unlikely]]
    return;

  if (control.links) e.result = e.pc + 4;
  if (control.action == Action::branch && (e.result != 0) != expected_taken(e)) {
    e.flush = Flush::misprediction;
  }
  if (control.action == Action::instruction_cache) e.flush = Flush::cache;
}

}  // namespace n2sim::pipeline
