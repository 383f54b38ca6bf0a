// n2sim itself. Loading SystemC takes several times as long as assembling a lab does, so this
// program only assembles, and becomes n2sim-engine, which lies beside it, for anything else.
#include <unistd.h>

#include <cstring>
#include <iostream>

#include "app/run_command.h"

int main(int argc, char** argv) {
  using namespace n2sim;
  if (argc > 1 && std::string_view(argv[1]) == "asm") {
    return run_command(argc, argv, std::array{kAssemble});
  }
  std::error_code ignored;
  const std::string engine =
      std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("n2sim-engine");
  execv(engine.c_str(), argv);
  std::cerr << render({.file = engine,
                       .message = std::string("cannot start this, which must stay beside n2sim: ") +
                                  std::strerror(errno)});
  return kExitError;
}
