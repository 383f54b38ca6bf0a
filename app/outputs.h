// The files that a command writes. None may be one that it reads, and each appears only when whole.
#pragma once

#include <list>
#include <vector>

#include "assembler/files.h"

namespace n2sim {

class Outputs {
 public:
  // `text` is where "-" goes.
  explicit Outputs(std::ostream& text) : text_(text) {}

  void protect(const std::filesystem::path& input);

  // Throws InputError if the file cannot be written, or is an input or another output.
  std::ostream& open(const std::filesystem::path& path);
  void commit();

 private:
  std::ostream& text_;
  std::vector<std::filesystem::path> inputs_;
  std::vector<std::filesystem::path> opened_;
  std::list<OutputFile> files_;
};

}  // namespace n2sim
