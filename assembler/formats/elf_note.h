// What ELF has no place for, so that a file of ours runs exactly as its sources do: how the entry
// point was chosen, which bytes are code, and the anchors.
#pragma once

#include "assembler/program.h"

namespace n2sim {

inline constexpr std::string_view kNoteSection = ".note.n2sim";

std::string make_note(const Program& program);

// False, with `program` unchanged, if the note does not describe its sections, as after an edit
// with objcopy.
bool apply_note(std::string_view note, Program& program);

}  // namespace n2sim
