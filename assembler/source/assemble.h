// Assembly sources to a linked program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "assembler/program.h"

namespace n2sim {

enum class Dialect { gnu, epfl };

struct Guest;

struct AssemblyOptions {
  Dialect dialect = Dialect::gnu;
  std::vector<std::filesystem::path> include_folders;  // after the including file's own
  Address origin = 0;                                  // of .reset, or else of the first section
  Address exception_vector = 0x20;                     // of .exceptions
  Address device_base = 0xff200000;                    // for the built-in address map
  std::string* listing = nullptr;                      // filled in if given
  Guest* guest = nullptr;
};

// Each source has its own local symbols, and all share the global ones.
// Throws InputError with every error that was found.
Program assemble(std::vector<SourceFile> sources, const AssemblyOptions& options = {});

}  // namespace n2sim
