// Linked Nios II R1 programs in ELF.
#pragma once

#include <ostream>

#include "assembler/program.h"

namespace n2sim {

// The most that a file may ask for in sections, names and unpacked debug information together.
inline constexpr std::size_t kMaxElfBytes = std::size_t{256} << 20;

bool is_elf(std::string_view bytes);

Program read_elf(SourceFile file);  // throws InputError

// Throws std::length_error, before any output, if there are more sections than ELF can number.
void write_elf(const Program& program, std::ostream& out);
// With the contents of a .debug_frame section.
void write_elf_with_frames(const Program& program, std::string_view frames, std::ostream& out);

}  // namespace n2sim
