#pragma once

#include "assembler/program.h"

namespace n2sim::fuzz {

// Throws std::logic_error unless the program keeps the promises of program.h and comes back
// unchanged from an ELF file.
void check_program(const Program& program);

}  // namespace n2sim::fuzz
