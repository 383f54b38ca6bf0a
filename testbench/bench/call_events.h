// Turns retirements into the call monitor's events. Each of these functions says whether the
// instruction needs examining: the monitor has found a problem, or it leaves a handler or loops.
#pragma once

#include "sc_model/common/decode.h"
#include "testbench/bench/bus.h"

namespace n2sim {

// Out of line and with few arguments: inlined, they take the host's registers from the core and
// cost twice as much.
bool follow_store(World& world, Address pc, Word instruction, Address address);
bool follow_stack_pointer(World& world, Address pc, Word instruction, Word value);
// Of one that writes ra, with `value`, or no register.
bool follow_control(World& world, Address pc, Word instruction, Word value, Bus& bus);

// Of an instruction that completed. world.next_pc must be up to date.
[[gnu::always_inline]] inline bool follow(World& world, Bus& bus, const Retirement& retired) {
  constexpr calls::RegisterSet kSpecial =
      calls::only(number(Reg::zero)) | calls::only(number(Reg::sp)) | calls::only(number(Reg::ra));
  const unsigned rd = number(retired.rd);
  if (retired.load) world.calls.load(retired.pc, rd, retired.address);
  if (!calls::holds(kSpecial, rd)) {
    world.calls.write(retired.pc, rd, retired.rd_value);
    return false;
  }
  if (retired.store) return follow_store(world, retired.pc, retired.instruction, retired.address);
  if (retired.rd == Reg::sp) {
    return follow_stack_pointer(world, retired.pc, retired.instruction, retired.rd_value);
  }
  return follow_control(world, retired.pc, retired.instruction, retired.rd_value, bus);
}

constexpr bool leaves_handler(const Control& control, Word word) {
  return control.action == Action::eret ||
         (control.action == Action::jump && control.pc_source == PcSource::reg &&
          register_a(word) == Reg::ea);
}

}  // namespace n2sim
