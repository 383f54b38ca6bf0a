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

constexpr bool awaits(const Slot& consumer, const Slot& producer) {
  if (!producer.control->late || producer.rd == Reg::zero) return false;
  return (consumer.control->reads_a && register_a(consumer.instruction) == producer.rd) ||
         (consumer.control->reads_b && register_b(consumer.instruction) == producer.rd);
}

// `a_cycles` counts the cycles that the instruction in A has spent there.
constexpr Stall stall_of(const Slot& d, const Slot& e, const Slot& m, const Slot& a,
                         unsigned a_cycles, const Redirect& redirect, bool waitrequest) {
  if (a.cause == Cause::none) {
    const Action action = a.control->action;
    if (waitrequest && a.control->accesses_memory()) return Stall::bus_wait;
    if (action == Action::divide && a_cycles + 1 < kDivideCycles) return Stall::divide;
    if (action == Action::data_cache && a_cycles == 0) return Stall::cache;
  }
  return !redirect.kills_d() && (awaits(d, e) || awaits(d, m)) ? Stall::late_result : Stall::none;
}

constexpr bool holds_a(Stall stall) { return stall > Stall::late_result; }

// What the next clock edge does to the register of a stage.
struct Gate {
  bool held = false;
  bool killed = false;           // its own instruction, should it be held
  bool incoming_killed = false;  // or held back in the stage before
};

constexpr Gate gate_of_d(Stall stall, const Redirect& redirect) {
  return {stall != Stall::none, redirect.kills_d(), redirect.kills_f()};
}
constexpr Gate gate_of_e(Stall stall, const Redirect& redirect) {
  return {holds_a(stall), redirect.kills_e(), redirect.kills_d() || stall != Stall::none};
}
constexpr Gate gate_of_m(Stall stall, const Redirect& redirect) {
  return {holds_a(stall), false, redirect.kills_e()};
}
constexpr Gate gate_of_a(Stall stall, const Redirect& redirect) {
  return {holds_a(stall), false, redirect.kills_m()};
}

// `incoming` gives the instruction that the stage before hands on.
template <class Incoming>
[[gnu::always_inline]] constexpr void advance(Slot& slot, Gate gate, Incoming incoming) {
  if (gate.held ? gate.killed : gate.incoming_killed) {
    slot = {};
  } else if (!gate.held) {
    slot = incoming();
  }
}

}  // namespace n2sim::pipeline
