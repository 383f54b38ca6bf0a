#pragma once

#include <filesystem>
#include <vector>

namespace n2sim {

// An empty path means that the file is not wanted.
struct GradeOptions {
  std::filesystem::path lab;
  std::vector<std::filesystem::path> submissions;

  std::filesystem::path csv;
  std::filesystem::path junit;
  std::filesystem::path gradescope;
  std::filesystem::path json;
  std::filesystem::path feedback;  // a folder
  bool quiet = false;
  bool show_hidden = false;
  unsigned jobs = 0;  // 0: one for each processor
};

}  // namespace n2sim
