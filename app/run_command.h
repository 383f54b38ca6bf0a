#pragma once

#include "app/commands.h"

namespace n2sim {

// Parses the command line and runs `command`. An error is printed, and then given to `on_error`.
ExitStatus run_command(int argc, char** argv, ExitStatus (*command)(const Options&),
                       void (*on_error)(const Options&, const InputError&) = nullptr);

}  // namespace n2sim
