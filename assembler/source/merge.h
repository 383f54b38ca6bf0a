// Shares equal strings and constants between the sections that allow it, as GNU ld does.
#pragma once

#include <span>

#include "assembler/source/object.h"

namespace n2sim::assembly {

// `sections` are the sized parts of one output section, in order. Those that are merged get their
// new size, contents and table of moved entries.
void merge_sections(std::span<InputSection* const> sections);

}  // namespace n2sim::assembly
