// Programs to and from the binary and text formats that other tools use.
#pragma once

#include <filesystem>
#include <ostream>
#include <span>
#include <vector>

#include "assembler/program.h"
#include "assembler/source/assemble.h"

namespace n2sim {

// One or more assembly sources, or one ELF or S-record file, told apart by content.
// Throws InputError.
Program load_program(std::span<const std::filesystem::path> paths, const AssemblyOptions& options);

// The same for files that have already been read.
Program load_files(std::vector<SourceFile> files, const AssemblyOptions& options);

// In the format that the extension names: .elf .bin .hex .mif .srec .mem. Throws InputError.
void write_program(const Program& program, const std::filesystem::path& path, std::ostream& out);

}  // namespace n2sim
