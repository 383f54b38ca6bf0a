#include "assembler/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "assembler/diagnostic.h"

namespace n2sim {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail(const fs::path& path, std::string_view action, int error = errno) {
  throw InputError(path, fmt::format("cannot {} the file: {}", action, std::strerror(error)));
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail(path, "read");
  std::string bytes;
  std::array<char, 16384> block;
  while (stream.read(block.data(), block.size()), stream.gcount() > 0) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > kMaxInputFileBytes) {
      throw InputError(
          path, fmt::format("the file is over the limit of {} MiB", kMaxInputFileBytes >> 20));
    }
  }
  if (stream.bad()) fail(path, "read");
  return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  // /dev/stdout may lead to a file that the shell has opened, which is not ours to replace.
  const bool is_stream = path_.parent_path() == "/dev" || path_.parent_path() == "/dev/fd";
  if (fs::is_regular_file(status) && !is_stream) target_ = fs::canonical(path_);
  if (!is_stream && (fs::is_regular_file(status) || !fs::exists(status))) {
    partial_ = fmt::format("{}.{}.part", target_.string(), getpid());
  }
  stream_.open(partial_.empty() ? target_ : partial_,
               std::ios::binary | (is_stream ? std::ios::app : std::ios::trunc));
  if (!stream_) fail(path_, "write");
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!partial_.empty()) fs::remove(partial_, ignored);
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail(path_, "write");
  if (partial_.empty()) return;
  std::error_code error;
  fs::rename(partial_, target_, error);
  if (error) fail(path_, "write", error.value());
  partial_.clear();
}

}  // namespace n2sim
