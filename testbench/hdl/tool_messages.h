// What Verilator and GHDL print, as messages about the user's own files.
#pragma once

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

struct ToolMessages {
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;  // only those that often mean a fault
};

ToolMessages read_verilator_messages(std::string_view output, const SourceSet& sources);
ToolMessages read_ghdl_messages(std::string_view output, const SourceSet& sources);

// Throws the errors, or the start of `output` if none could be made out.
[[noreturn]] void throw_errors(const ToolMessages& messages, std::string_view tool,
                               std::string_view output, const SourceSet& sources);

}  // namespace n2sim::hdl
