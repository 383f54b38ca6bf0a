// For each instruction, a program that tries it out and uses no other but stw, and ldw or addi.
#pragma once

#include <string>

#include "sc_model/isa/instructions.h"

namespace n2sim::user_core {

// How a program gets values into registers.
enum class Loader { ldw, addi, small_addi };

// Assembly source. Empty for an instruction that no core is expected to have. Loads and stores also
// try `far_word`, an address of RAM with many bits set, if there is one.
std::string exercise_for(const Instruction& instruction, Loader loader, Address far_word = 0);

// The first steps, which show what the other programs can rely on.
enum class FirstStep { store_zero, addi_to_address, addi_to_data, load };
std::string exercise_for(FirstStep step);

}  // namespace n2sim::user_core
