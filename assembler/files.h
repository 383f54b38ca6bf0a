// Whole-file input and output. Failures are InputErrors that name the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace n2sim {

inline constexpr std::size_t kMaxInputFileBytes = std::size_t{256} << 20;

std::string read_file(const std::filesystem::path& path);

// Appears under its name only when complete, so a failure leaves an older file as it was.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path target_;   // `path_` with links followed
  std::filesystem::path partial_;  // empty for a device or a pipe, which is written in place
  std::ofstream stream_;
};

}  // namespace n2sim
