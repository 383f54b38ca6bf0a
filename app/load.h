// From the files on the command line to a program and its board.
#pragma once

#include "app/options.h"
#include "app/outputs.h"
#include "assembler/source/assemble.h"

namespace n2sim {

AssemblyOptions assembly_options(const Board& board, std::vector<Options::Path> include_folders);

// Prints the warnings, and tells `outputs` of every file that was read. Throws InputError.
Setup load_setup(const Options& options, Outputs& outputs, std::string* listing = nullptr);

}  // namespace n2sim
