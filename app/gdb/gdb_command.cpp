#include "app/commands.h"

namespace n2sim {

ExitStatus gdb_command(const Options& /*options*/) { throw InputError({}, "not built yet"); }

}  // namespace n2sim
