#include "tests/benchmarks/shell.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace n2sim::bench {

Took Took::since(std::chrono::steady_clock::time_point start, const rusage& usage) {
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          seconds(usage.ru_utime) + seconds(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

std::optional<Took> time_program(std::vector<std::string> words, int expected_status) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  posix_spawn_file_actions_t silence;
  posix_spawn_file_actions_init(&silence);
  for (const int fd : {0, 1, 2})
    posix_spawn_file_actions_addopen(&silence, fd, "/dev/null", O_RDWR, 0);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = -1;
  rusage usage{};
  if (posix_spawn(&child, argv[0], &silence, nullptr, argv.data(), environ) == 0) {
    wait4(child, &status, 0, &usage);
  }
  const Took took = Took::since(start, usage);
  posix_spawn_file_actions_destroy(&silence);
  if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status) return std::nullopt;
  return took;
}

Took TimedShell::run(const std::string& command, int expected_status) const {
  const std::string line = fmt::format(
      "cd '{}' && export N2SIM_CACHE=cache PATH='{}':\"$PATH\" && {{ {}; }} >log 2>&1",
      path().string(), std::filesystem::path(N2SIM_COMMAND).parent_path().string(), command);
  if (const auto took = time_program({"/bin/sh", "-c", line}, expected_status)) return *took;
  throw std::runtime_error(fmt::format("{} failed:\n{}", command, read("log")));
}

std::optional<std::string> gnu_tool(std::string_view name) {
  const char* prefix = std::getenv("NIOS2_GNU");
  std::string tool = fmt::format("{}/bin/nios2-elf-{}", prefix != nullptr ? prefix : "", name);
  if (!std::filesystem::exists(tool)) return std::nullopt;
  return tool;
}

}  // namespace n2sim::bench
