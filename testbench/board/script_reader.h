// Input scripts in TOML. docs/boards.md has the format.
#pragma once

#include <string>
#include <string_view>

#include "sc_model/platform/board.h"
#include "sc_model/platform/input_script.h"

namespace n2sim {

// Throws InputError with each mistake, which includes an input that the board lacks.
InputScript parse_input_script(std::string_view text, const std::string& file, const Board& board);

}  // namespace n2sim
