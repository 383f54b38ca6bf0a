// Times a whole command.
#pragma once

#include <fmt/core.h>
#include <sys/resource.h>

#include <chrono>
#include <optional>
#include <vector>

#include "tests/support/scratch_folder.h"

namespace n2sim::bench {

inline constexpr int kExitAtLimit = 4;

struct Took {
  double wall = 0;  // seconds
  double processor = 0;
  double megabytes = 0;  // at the peak of its largest process

  static Took since(std::chrono::steady_clock::time_point start, const rusage& usage);
};

// With no shell, and its streams on /dev/null. Nothing unless it ends with `expected_status`.
std::optional<Took> time_program(std::vector<std::string> words, int expected_status);

// With n2sim on its path and a cache of its own, in a folder of its own.
class TimedShell : public test::ScratchFolder {
 public:
  // Throws unless the command ends with `expected_status`.
  Took run(const std::string& command, int expected_status = 0) const;
};

// The path of nios2-elf-NAME, if `make toolchain` has built it.
std::optional<std::string> gnu_tool(std::string_view name);

}  // namespace n2sim::bench
