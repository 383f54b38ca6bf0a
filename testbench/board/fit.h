#pragma once

#include "assembler/program.h"
#include "sc_model/platform/board.h"

namespace n2sim {

// Throws InputError if the program does not lie within the board's RAM.
void check_fit(const Program& program, const Board& board);

}  // namespace n2sim
