#pragma once

#include <span>

#include "app/commands.h"

namespace n2sim {

// Null if there is nothing to do, as the help or the version has been printed.
// Throws InputError, and `options` then holds what was understood.
const Command* parse_command_line(int argc, char** argv, std::span<const Command> commands,
                                  Options& options);

}  // namespace n2sim
