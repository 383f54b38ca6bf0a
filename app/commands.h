// The commands. Each gives the exit status, or throws InputError.
#pragma once

#include "app/options.h"

namespace n2sim {

enum ExitStatus : int {
  kExitHalted = 0,
  kExitDiverged = 1,
  kExitError = 2,
  kExitFault = 3,
  kExitLimit = 4,
  kExitInterrupted = 130,
};

ExitStatus assemble_command(const Options& options);
ExitStatus simulate_command(const Options& options);

}  // namespace n2sim
