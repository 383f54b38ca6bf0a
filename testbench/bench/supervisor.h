// Watches retirements for the end of the program, for its requests and for its faults.
#pragma once

#include "sc_model/common/control_registers.h"
#include "testbench/bench/bus.h"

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

// Follows calls, and says whether there is more to this instruction. This is the hot path.
template <Variant V>
[[gnu::always_inline]] inline bool needs_examining(World& world, Bus& bus,
                                                   const Retirement& retired) {
  world.next_pc = retired.next_pc;
  if (retired.cause != Cause::none) [[unlikely]]
    return true;
  if (retired.rd == Reg::sp) world.calls.move_stack(retired.rd_value);

  Page* page = bus.page(retired.next_pc);
  if (page == nullptr) [[unlikely]]
    return true;
  Origin& origin = page->origins[Page::word_index(retired.next_pc)];

  const Control& control = decode(retired.instruction);
  if (control.pc_source != PcSource::next) {
    if (control.action == Action::call) {
      world.calls.call();
      origin |= kSubroutineStart;
    } else if (control.action == Action::ret) {
      world.calls.return_from_call();
    } else if (control.action == Action::eret || register_a(retired.instruction) == Reg::ea) {
      return true;
    } else if (retired.next_pc == retired.pc) {
      return retired.pc != bus.known_wait;
    } else if ((origin & kSubroutineStart) != 0 && control.action != Action::bret &&
               (control.action == Action::jump || retired.next_pc != retired.pc + 4)) {
      world.calls.jump_to_subroutine();
    }
  } else if (V == Variant::economy && control.accesses_memory()) {
    if (misaligned(control.access, retired.address)) [[unlikely]]
      return true;
  }
  return (origin & kLoadedCode) == 0;
}

}  // namespace n2sim
