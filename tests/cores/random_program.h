// Seeded programs that always end, dense in hazards, branches, calls and exceptions.
#pragma once

#include <string>

#include "sc_model/platform/input_script.h"

namespace n2sim::test {

// `portable` leaves out what core e does otherwise: multiply, divide and misaligned addresses.
enum class Repertoire { portable, full };

// The program works on the bytes at the symbol `data`, counts its exceptions in r23, and passes as
// a self-checking program does. Interrupts leave no trace in its final registers or data.
inline constexpr unsigned kRandomDataBytes = 32;
std::string random_program(std::uint64_t seed, Repertoire repertoire);

// Key presses at uneven gaps, which such a program takes as interrupts.
InputScript random_interrupts(std::uint64_t seed);

}  // namespace n2sim::test
