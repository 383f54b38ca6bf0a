// Every stall and flush of the pipeline is settled here.
#pragma once

#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

// Stays up for as long as its instruction stays in its stage, so that a stall cannot hide the
// bubbles behind a jump: Intel's costs add up.
struct Redirect {
  Flush flush = Flush::none;
  Address target = 0;

  bool operator==(const Redirect&) const = default;

  constexpr bool kills_f() const { return flush != Flush::none; }
  constexpr bool kills_d() const { return flush >= Flush::register_jump; }
  constexpr bool kills_e() const { return flush >= Flush::misprediction; }
  constexpr bool kills_m() const { return flush >= Flush::serialize; }
};

// The oldest instruction wins. A misaligned target traps in A, and is fetched rounded down.
constexpr Redirect redirect_of(const Slot& d, const Slot& e, const Slot& m, const Slot& a,
                               Address return_guess) {
  constexpr Address kAligned = ~Address{3};
  if (a.flush != Flush::none) return {a.flush, a.next_pc};
  if (m.flush != Flush::none) return {m.flush, m.next_pc};
  if (e.flush != Flush::none) return {e.flush, e.a & kAligned};
  if (d.flush == Flush::none) return {};
  if (d.control->action == Action::ret) return {d.flush, return_guess};
  if (d.control->pc_source == PcSource::absolute) {
    return {d.flush, absolute_target(d.instruction, d.pc)};
  }
  return {d.flush, branch_target(d.instruction, d.pc) & kAligned};
}

// All but a wait for the bus, which is the only cause that depends on an input.
// `a_cycles` counts the cycles that the instruction in A has spent there.
constexpr Stall own_stall_of(const Slot& d, const Slot& e, const Slot& m, const Slot& a,
                             unsigned a_cycles, const Redirect& redirect) {
  if (a.cause == Cause::none) {
    const Action action = a.control->action;
    if (action == Action::divide && a_cycles + 1 < kDivideCycles) return Stall::divide;
    if (action == Action::data_cache && a_cycles == 0) return Stall::cache;
  }
  const bool too_soon = (d.reads & (e.late_writes | m.late_writes)) != 0;
  return too_soon && !redirect.kills_d() ? Stall::late_result : Stall::none;
}

constexpr Stall stall_of(Stall own, const Slot& a, bool waitrequest) {
  const bool waits = waitrequest && a.cause == Cause::none && a.control->accesses_memory();
  return waits ? Stall::bus_wait : own;
}

constexpr bool holds_a(Stall stall) { return stall > Stall::late_result; }

// What the next clock edge does to the register of a stage.
enum class Gate {
  keep,     // it is stalled
  discard,  // it is stalled and flushed, or the stage before it is stalled
  take,     // the instruction from the stage before
  drop,     // that instruction is flushed as it comes in
};

constexpr Gate gate_of_a(Stall stall, const Redirect& redirect) {
  if (holds_a(stall)) return Gate::keep;
  return redirect.kills_m() ? Gate::drop : Gate::take;
}

constexpr Gate gate_of_m(Stall stall, const Redirect& redirect) {
  if (holds_a(stall)) return Gate::keep;
  return redirect.kills_e() ? Gate::drop : Gate::take;
}

constexpr Gate gate_of_e(Stall stall, const Redirect& redirect) {
  if (holds_a(stall)) return redirect.kills_e() ? Gate::discard : Gate::keep;
  if (stall != Stall::none) return Gate::discard;
  return redirect.kills_d() ? Gate::drop : Gate::take;
}

constexpr Gate gate_of_d(Stall stall, const Redirect& redirect) {
  if (stall != Stall::none) return redirect.kills_d() ? Gate::discard : Gate::keep;
  return redirect.kills_f() ? Gate::drop : Gate::take;
}

}  // namespace n2sim::pipeline
