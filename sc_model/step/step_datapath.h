// The registers of the five-step datapath, under their textbook names.
#pragma once

#include "sc_model/common/control_registers.h"

namespace n2sim::step {

enum class Step : std::uint8_t { T1 = 1, T2, T3, T4, T5 };

struct Datapath {
  Step step = Step::T1;
  std::uint8_t count = 0;     // cycles spent in this step, less those waiting for the bus
  bool retired = false;       // the cycle before this one was T5
  bool interrupted = false;   // from T2: the instruction in IR gives way to an interrupt
  Cause cause = Cause::none;  // from T3

  Address pc = 0;
  Address pc_temp = 0;
  Address ir_address = 0;  // where IR came from
  Word ir = 0;
  Word ra = 0;  // the value of register A, not the link register
  Word rb = 0;
  Word rz = 0;
  Word rm = 0;
  Word ry = 0;

  ControlRegisters control_registers;

  static constexpr Datapath after_reset(const Straps& straps) {
    return {.pc = straps.boot_address, .control_registers = ControlRegisters::after_reset(straps)};
  }
};

// How a cycle of a step went.
enum class Progress : std::uint8_t { waiting_for_bus, working, done };

}  // namespace n2sim::step
