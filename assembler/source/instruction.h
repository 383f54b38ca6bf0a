// Reads an instruction's operands and emits its words.
#pragma once

#include <string>
#include <string_view>

#include "assembler/source/unit.h"

namespace n2sim::assembly {

// False if `name` is no instruction. Throws StatementError.
bool assemble_instruction(Unit& unit, std::string_view name, Cursor& text);

// The end of a message about an unknown instruction; possibly empty.
std::string suggest_instruction(std::string_view name, bool stands_alone);

}  // namespace n2sim::assembly
