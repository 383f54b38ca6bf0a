// The commands. Each gives the exit status, or throws InputError.
#pragma once

#include "app/options.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace n2sim {

enum ExitStatus : int {
  kExitHalted = 0,
  kExitDiverged = 1,
  kExitError = 2,
  kExitFault = 3,
  kExitLimit = 4,
  kExitInterrupted = 130,
};

struct Command {
  const char* name;
  const char* summary;
  void (*define)(CLI::App&, Options&);
  ExitStatus (*run)(const Options&);
};

void define_asm(CLI::App& command, Options& options);
void define_cosim(CLI::App& command, Options& options);
void define_run(CLI::App& command, Options& options);
void define_fuzz(CLI::App& command, Options& options);
void define_lab(CLI::App& command, Options& options);
void define_grade(CLI::App& command, Options& options);
void define_gdb(CLI::App& command, Options& options);
void add_user_core_options(CLI::App& command, Options& options);

ExitStatus assemble_command(const Options& options);
ExitStatus simulate_command(const Options& options);
ExitStatus fuzz_command(const Options& options);
ExitStatus lab_command(const Options& options);
ExitStatus grade_command(const Options& options);
ExitStatus gdb_command(const Options& options);

inline constexpr Command kAssemble{"asm", "Assemble and link", define_asm, assemble_command};

}  // namespace n2sim
