// Watches retirements for the end of the program, for its requests and for its faults.
#pragma once

#include "sc_model/common/control_registers.h"
#include "testbench/bench/bus.h"
#include "testbench/bench/call_events.h"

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

  if (follow(world, bus, retired)) [[unlikely]]
    return true;
  if (V == Variant::economy && (retired.load || retired.store) &&
      misaligned(decode(retired.instruction).access, retired.address)) [[unlikely]]
    return true;
  const Page* page = bus.page(retired.next_pc);
  return page == nullptr || (page->origins[Page::word_index(retired.next_pc)] & kLoadedCode) == 0;
}

}  // namespace n2sim
