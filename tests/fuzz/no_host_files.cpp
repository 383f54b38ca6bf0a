// Linked in place of assembler/files.cpp, so that .include and .incbin never open a host file.
#include "assembler/diagnostic.h"
#include "assembler/files.h"

namespace n2sim {

std::string read_file(const std::filesystem::path& path) {
  throw InputError(path, "no file is read while fuzzing");
}

}  // namespace n2sim
