#pragma once

#include "assembler/program.h"
#include "testbench/bench/verdict.h"

namespace n2sim {

std::string value_text(std::string_view signal, unsigned width, Word value);

// The first cycle, each signal with both values, the instruction and its line, and what led there.
std::string divergence_text(const Program& program, const Divergence& divergence);

}  // namespace n2sim
