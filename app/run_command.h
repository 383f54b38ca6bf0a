#pragma once

#include "app/command_line.h"

namespace n2sim {

// Parses the command line and runs the command that it names. An error is printed, and then given
// to `on_error` with the exit status that it makes.
ExitStatus run_command(int argc, char** argv, std::span<const Command> commands,
                       void (*on_error)(const Options&, const InputError&, ExitStatus) = nullptr);

}  // namespace n2sim
