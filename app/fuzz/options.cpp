#include "app/commands.h"

namespace n2sim {

void define_fuzz(CLI::App& /*command*/, Options& /*options*/) {}

}  // namespace n2sim
