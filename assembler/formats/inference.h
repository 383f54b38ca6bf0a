// What the assembler knows about a program, but other tools' files leave to be worked out.
#pragma once

#include "assembler/program.h"

namespace n2sim {

// Fills in the contents and anchors from the sections, symbols and entry point.
// Throws InputError, about `path`, if there is no instruction at the entry point.
void infer_code(Program& program, const std::string& path);

}  // namespace n2sim
