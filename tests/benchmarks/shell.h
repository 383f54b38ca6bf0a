// Times a whole command.
#pragma once

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <chrono>

#include "tests/support/scratch_folder.h"

namespace n2sim::bench {

struct Took {
  double wall = 0;  // seconds
  double processor = 0;
};

// With n2sim on its path and a cache of its own, in a folder of its own.
class TimedShell : public test::ScratchFolder {
 public:
  // Throws unless the command ends with `expected_status`.
  Took run(const std::string& command, int expected_status = 0) const {
    const std::string line = fmt::format(
        "cd '{}' && export N2SIM_CACHE=cache PATH='{}':\"$PATH\" && {{ {}; }} </dev/null >log 2>&1",
        path().string(), std::filesystem::path(N2SIM_COMMAND).parent_path().string(), command);
    const double before = seconds_of_children();
    const auto start = std::chrono::steady_clock::now();
    const int status = std::system(line.c_str());
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status) {
      throw std::runtime_error(fmt::format("{} failed:\n{}", command, read("log")));
    }
    return {taken.count(), seconds_of_children() - before};
  }

 private:
  static double seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  }
};

}  // namespace n2sim::bench
