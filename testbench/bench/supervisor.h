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
void follow_out_of_ram(World& world, const Bus& bus, Retirement retired);
void check_entry_point(World& world);
void serve_blocked_request(World& world);

// Tells the call monitor of a call, return, jump or branch to a word with this origin. Whether it
// needs examining.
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

// The same for any instruction. The commonest kinds are told apart with no decoding.
template <Variant V>
[[gnu::always_inline]] inline bool follow(calls::Monitor& calls, const Bus& bus,
                                          const Retirement& retired, Origin& origin) {
  const Control& control = decode(retired.instruction);
  bool found = false;
  if (retired.rd == Reg::sp) {
    found =
        calls.move_stack(retired.pc, retired.rd_value, stack_source(control, retired.instruction));
  } else if (retired.load) {
    calls.write(retired.pc, number(retired.rd), retired.rd_value);
    calls.load(retired.pc, number(retired.rd), retired.address);
  } else if (retired.store) {
    const unsigned size = size_of(control.access);
    found = calls.store(retired.pc, retired.address & -size, size,
                        number(register_b(retired.instruction)));
  } else if ((retired.rd == Reg::zero || retired.rd == Reg::ra) &&
             control.pc_source != PcSource::next) {
    return follow_control(calls, bus, retired, control, origin);
  } else {
    calls.write(retired.pc, number(retired.rd), retired.rd_value);
  }
  return found || (V == Variant::economy && (retired.load || retired.store) &&
                   misaligned(control.access, retired.address));
}

// Follows calls, and says whether there is more to this instruction. This is the hot path.
template <Variant V>
[[gnu::always_inline]] inline bool needs_examining(World& world, Bus& bus,
                                                   const Retirement& retired) {
  world.next_pc = retired.next_pc;
  if (retired.cause != Cause::none) [[unlikely]]
    return true;

  Page* page = bus.page(retired.next_pc);
  if (page == nullptr) [[unlikely]] {
    follow_out_of_ram(world, bus, retired);
    return true;
  }
  Origin& origin = page->origins[Page::word_index(retired.next_pc)];
  return follow<V>(world.calls, bus, retired, origin) || (origin & kLoadedCode) == 0;
}

}  // namespace n2sim
