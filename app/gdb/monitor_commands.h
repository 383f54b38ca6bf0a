// What GDB's `monitor` command offers: all that GDB itself has no notion of.
#pragma once

#include "app/gdb/debugger.h"
#include "app/outputs.h"

namespace n2sim::gdb {

struct MonitorRules {
  std::function<void(Outputs&)> protect_inputs;
  // Any user of the machine can reach a port, so from there files go only below the present folder.
  bool may_write_anywhere = false;
};

// Gives the text to show. Throws InputError.
std::string run_monitor_command(Debugger& debugger, std::string_view line,
                                const MonitorRules& rules);

}  // namespace n2sim::gdb
