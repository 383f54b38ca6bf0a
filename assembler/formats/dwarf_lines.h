// Source lines in DWARF.
#pragma once

#include "assembler/program.h"

struct Elf;

namespace n2sim {

// Whether libdw may take a section of this name for debug information.
bool is_dwarf_section(std::string_view name);

// Fills in the lines and files. False if some were corrupt and left out.
bool read_dwarf_lines(Elf* elf, Program& program);

// The contents of the .debug_ sections of the same names.
struct DwarfSections {
  std::string abbrev;
  std::string info;
  std::string line;
};

DwarfSections make_dwarf_lines(const Program& program);  // requires some lines

}  // namespace n2sim
