#pragma once

#include "app/commands.h"

namespace n2sim {

// n2sim fuzz --conformance.
ExitStatus conformance_command(const Options& given);

}  // namespace n2sim
