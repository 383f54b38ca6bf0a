#include "app/viewer.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "assembler/diagnostic.h"

namespace n2sim {

std::string start_viewer(std::string program, const std::filesystem::path& file) {
  std::string path = std::filesystem::absolute(file);  // which cannot be taken for an option
  const std::array<char*, 3> arguments{program.data(), path.data(), nullptr};

  // With our streams it would hold a pipe open, and in our session the next Ctrl-C would end it.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, fd, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int error =
      posix_spawnp(nullptr, program.c_str(), &streams, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);

  if (error == 0) return {};
  return render(
      {.severity = Severity::warning,
       .message = fmt::format("--open: cannot start {}: {}", program, std::strerror(error))});
}

}  // namespace n2sim
