// Gives every gap its size, and so every label its offset in its section.
#pragma once

#include "assembler/source/unit.h"

namespace n2sim::assembly {

void size_sections(Unit& unit);

// Writes a sized section's bytes, except for fixups and branches, over zeros.
void copy_contents(const InputSection& section, std::uint8_t* out);

// Writes the instructions that stand in for a branch whose gap has grown.
// `distance` is from the start of the gap to the target.
void store_far_branch(std::uint8_t* out, const Gap& gap, std::int64_t distance);

}  // namespace n2sim::assembly
