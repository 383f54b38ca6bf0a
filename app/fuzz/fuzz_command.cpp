#include "app/commands.h"

namespace n2sim {

ExitStatus fuzz_command(const Options& /*options*/) { throw InputError({}, "not built yet"); }

}  // namespace n2sim
