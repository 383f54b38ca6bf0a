#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "app/gdb/server.h"
#include "app/load.h"
#include "app/terminal.h"

namespace n2sim {
namespace {

void announce(std::uint16_t port) {
  std::cout << fmt::format("waiting for GDB: target remote 127.0.0.1:{}\n", port) << std::flush;
}

}  // namespace

ExitStatus gdb_command(const Options& options) {
  const std::optional<std::uint16_t> port = options.gdb.port;
  if (options.pin_level) {
    throw InputError({}, "--pin-level cannot be debugged, since such a run cannot be replayed");
  }
  Outputs unused(std::cerr);
  const Setup setup = load_setup(options, unused);
  if (!port && isatty(STDIN_FILENO) != 0) {
    throw InputError({},
                     "this command talks to GDB: in nios2-elf-gdb, type `target remote | n2sim "
                     "gdb PROGRAM`, or give --port N here");
  }
  const auto protect_inputs = [&](Outputs& outputs) {
    for (const auto& source : options.sources) outputs.protect(source);
    for (const SourceFile& file : setup.program->files) outputs.protect(file.path);
    outputs.protect(options.input_script);
  };

  const Terminal terminal;  // which catches Ctrl-C
  Bench bench;
  gdb::Connection connection(STDIN_FILENO, STDOUT_FILENO);
  gdb::Server server(connection, bench, setup, options.max_cycles.value_or(kNever),
                     gdb::make_symbol_file(options.sources.front(), setup),
                     {protect_inputs, !port});
  if (port) {
    const std::optional<int> client = gdb::accept_client(*port, announce);
    if (!client) return kExitInterrupted;
    connection = {*client, *client};
  }
  const ExitStatus status = server.serve();
  return Terminal::interrupted() ? kExitInterrupted : status;
}

}  // namespace n2sim
