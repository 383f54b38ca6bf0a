#include "app/commands.h"

namespace n2sim {

void define_gdb(CLI::App& /*command*/, Options& /*options*/) {}

}  // namespace n2sim
