// Runs n2sim as a user does: from a shell, in a folder of its own.
#pragma once

#include <sys/wait.h>

#include "tests/support/scratch_folder.h"

namespace n2sim::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

class Shell : public ScratchFolder {
 public:
  // The script finds n2sim and n2sim-planted on its path, and has no input but what it pipes.
  Outcome run(const std::string& script) const {
    write(".script", script);
    const std::string command = "cd '" + path().string() +
                                "' && PATH='" N2SIM_COMMAND_PATH
                                "':$PATH sh .script </dev/null >.out 2>.err";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  bool has(const std::filesystem::path& name) const { return exists(path() / name); }
};

}  // namespace n2sim::test
