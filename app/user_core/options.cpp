#include "app/commands.h"

namespace n2sim {

void add_user_core_options(CLI::App& /*command*/, Options& /*options*/) {}

}  // namespace n2sim
