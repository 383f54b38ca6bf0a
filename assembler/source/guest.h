// For a program whose first sources are not trusted, as a student's are beside a lab's harness.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "assembler/program.h"

namespace n2sim {

// A guest's symbol never replaces or clashes with a global one of the host's, and the host finds
// a symbol of the guest's even if it is not global.
struct Guest {
  std::size_t sources = 0;  // how many are the guest's
  // A file that fails this does not exist, as far as .include and .incbin in `from` can tell.
  std::function<bool(const std::string& from, const std::filesystem::path& file)> may_read;
  std::string missing_file_advice;

  // These are filled in.
  std::vector<Symbol> host_symbols;
  std::vector<Section> host_sections;  // each source's own, without their bytes
};

}  // namespace n2sim
