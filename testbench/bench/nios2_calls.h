// What calls look like on Nios II: the description that the call monitor works from.
#pragma once

#include "sc_model/common/decode.h"
#include "testbench/bench/setup.h"
#include "testbench/calls/monitor.h"

namespace n2sim {

calls::Monitor make_call_monitor(const Setup& setup, const RegisterValues& registers);

// Flags the words at which subroutines are known to start before the program runs.
void mark_subroutines(const Program& program, Memory& memory);

constexpr bool leaves_handler(const Control& control, Word word) {
  return control.action == Action::eret ||
         (control.action == Action::jump && control.pc_source == PcSource::reg &&
          register_a(word) == Reg::ea);
}

// Of an instruction that writes sp.
constexpr calls::StackSource stack_source(const Control& control, Word word) {
  if (control.action != Action::compute) return calls::StackSource::elsewhere;
  const auto is_pointer = [](Reg reg) { return reg == Reg::sp || reg == Reg::fp; };
  if (is_pointer(register_a(word)) || (control.reads_b && is_pointer(register_b(word)))) {
    return calls::StackSource::stack;
  }
  return control.immediate_up != 0 ? calls::StackSource::upper_half : calls::StackSource::elsewhere;
}

}  // namespace n2sim
