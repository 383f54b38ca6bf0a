#pragma once

#include <cstdlib>
#include <filesystem>

#include "assembler/diagnostic.h"

namespace n2sim {

// A new, private folder, which goes away with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name =
        absolute(std::filesystem::temp_directory_path()).lexically_normal() / "n2sim-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw InputError(name, "cannot make this folder");
    path_ = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace n2sim
