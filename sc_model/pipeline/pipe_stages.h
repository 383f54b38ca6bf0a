// What each stage of the six-stage pipeline holds: F, D, E, M, A and W.
#pragma once

#include "sc_model/common/control_registers.h"

namespace n2sim::pipeline {

// A two-bit saturating counter of the branch predictor.
using Counter = std::uint8_t;
constexpr bool predicts_taken(Word counter) { return counter >= 2; }

// Why the instruction stream starts again, and from which stage. A later stage costs more.
enum class Flush : std::uint8_t {
  none,
  direct_jump,    // D: call, jmpi, br, a branch that is predicted taken, or a guessed ret
  register_jump,  // E: ret, jmp, callr
  misprediction,  // M
  cache,          // M: flushi, initi
  serialize,      // A: wrctl, eret, bret, flushp
  exception,      // A
};

// Why stages stand still. D holds F and itself; A holds every stage before W.
enum class Stall : std::uint8_t {
  none,
  late_result,  // D
  bus_wait,     // A
  divide,       // A
  cache,        // A: flushd, flushda, initd, initda
};

// An instruction on its way from D to W. Each stage fills in a little more of it, in place.
struct Slot {
  const Control* control = &decode(0);
  bool valid = false;
  Flush flush = Flush::none;  // that it raises in the stage that it is in
  Cause cause = Cause::none;  // from M on
  Reg rd = Reg::zero;
  Word late_writes = 0;  // a bit for rd, if the result is late
  Word reads = 0;        // a bit for each register that it really reads

  Address pc = 0;
  Word instruction = 0;
  Word counter = 0;     // as the predictor had it at fetch
  Word a = 0;           // from E on
  Word b = 0;           // from E on
  Word result = 0;      // from M on
  Address next_pc = 0;  // from M on
  Word value = 0;       // in W: what it wrote to rd

  bool operator==(const Slot&) const = default;

  // The fields that this leaves alone mean nothing in a bubble.
  constexpr void become_bubble() {
    control = &decode(0);
    valid = false;
    flush = Flush::none;
    cause = Cause::none;
    rd = Reg::zero;
    late_writes = 0;
    reads = 0;
  }
};

// The part of a stage that lock step compares.
struct StageProbe {
  bool valid = false;
  Address pc = 0;
  Word instruction = 0;
};

struct Probe {
  StageProbe f, d, e, m, a;  // W is the retirement port
  Stall stall = Stall::none;
  Flush flush = Flush::none;
  ControlRegisters control_registers;
};

}  // namespace n2sim::pipeline
