// What the core under test can be asked to do. Random programs keep within it.
#pragma once

#include <bitset>

#include "sc_model/isa/instructions.h"

namespace n2sim::fuzz {

using Opcodes = std::bitset<kOpcodeCount>;

struct Recipe {
  Opcodes opcodes = Opcodes().set();  // no other instruction is run, not even to set a register

  // Each of these is for a core that behaves as ours do in that respect.
  bool exceptions = true;  // traps, illegal words, misalignment, division errors, control registers
  bool interrupts = true;
  bool wait_states = true;
  bool random_state = true;  // otherwise a program sets each register before it reads it

  // For a core of which only the bus can be seen: results are stored soon after they are made.
  bool stores_results = false;

  // Keeps clear of all on which two sound simulators may differ: timing and control registers.
  bool portable = false;
};

}  // namespace n2sim::fuzz
