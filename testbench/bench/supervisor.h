// Watches retirements for the end of the program, for its requests and for its faults.
#pragma once

#include "sc_model/common/control_registers.h"
#include "testbench/bench/bus.h"
#include "testbench/bench/nios2_calls.h"

namespace n2sim {

// The little that the supervisor needs of a core beyond its retirement record.
struct CoreState {
  Word enabled_lines = 0;
  bool interrupts_on = false;
  Word r4 = 0;
  Word r5 = 0;
  Address shadow_top = 0;
};

// Deals with an instruction that needs_examining(). Any of these may end the run.
void examine(World& world, Bus& bus, Retirement retired, CoreState state);
void check_entry_point(World& world);
void serve_blocked_request(World& world);

// Tells the call monitor of an instruction that goes on to the next. Whether it found a problem.
template <Variant V>
[[gnu::always_inline]] inline bool follow_data(calls::Monitor& calls, const Retirement& retired,
                                               const Control& control) {
  if (retired.store) {
    const unsigned size = size_of(control.access);
    const Address address = V == Variant::economy ? retired.address & -size : retired.address;
    return calls.store(retired.pc, address, size, number(register_b(retired.instruction)));
  }
  if (retired.rd == Reg::sp) {
    return calls.move_stack(retired.pc, retired.rd_value,
                            stack_source(control, retired.instruction));
  }
  calls.write(retired.pc, number(retired.rd), retired.rd_value);
  if (retired.load) calls.load(retired.pc, number(retired.rd), retired.address);
  return false;
}

// The same for one that goes elsewhere, to a word with this origin. Whether it needs examining.
[[gnu::always_inline]] inline bool follow_control(calls::Monitor& calls, const Bus& bus,
                                                  const Retirement& retired, const Control& control,
                                                  Origin& origin) {
  const Address next = retired.pc + 4;
  if (control.action == Action::call) {
    calls.call(retired.pc, retired.next_pc, next);
    origin |= kSubroutineStart;
    return false;
  }
  if (control.action == Action::ret) return calls.return_to(retired.pc, retired.next_pc);
  if (control.action == Action::branch && retired.next_pc == next) return false;
  if (retired.next_pc == retired.pc) return retired.pc != bus.known_wait;
  const bool indirect = control.pc_source == PcSource::reg;
  if (indirect && leaves_handler(control, retired.instruction)) return true;
  const bool to_subroutine = (origin & kSubroutineStart) != 0;
  return (indirect || to_subroutine || calls.links_to(next)) && control.action != Action::bret &&
         calls.jump(retired.pc, {retired.next_pc, next, indirect, to_subroutine});
}

// Follows calls, and says whether there is more to this instruction. This is the hot path.
template <Variant V>
[[gnu::always_inline]] inline bool needs_examining(World& world, Bus& bus,
                                                   const Retirement& retired) {
  world.next_pc = retired.next_pc;
  if (retired.cause != Cause::none) [[unlikely]]
    return true;

  Origin outside_ram = 0;
  Page* page = bus.page(retired.next_pc);
  Origin& origin = page != nullptr ? page->origins[Page::word_index(retired.next_pc)] : outside_ram;

  const Control& control = decode(retired.instruction);
  if (control.pc_source != PcSource::next) {
    if (follow_control(world.calls, bus, retired, control, origin)) [[unlikely]]
      return true;
  } else {
    if (follow_data<V>(world.calls, retired, control)) [[unlikely]]
      return true;
    if (V == Variant::economy && control.accesses_memory() &&
        misaligned(control.access, retired.address)) [[unlikely]]
      return true;
  }
  return (origin & kLoadedCode) == 0;
}

}  // namespace n2sim
