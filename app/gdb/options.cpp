#include "app/commands.h"
#include "app/option_groups.h"

namespace n2sim {

void define_gdb(CLI::App& command, Options& options) {
  add_program_options(command, options);
  add(command, "--port", "N", "Wait for GDB on 127.0.0.1:N (0: any), not on the standard streams",
      [&](const std::string& text) {
        options.gdb.port = static_cast<std::uint16_t>(to_number("--port", text, UINT16_MAX));
      });
  options.setup.sides = Sides::model;
  command.add_flag_callback(
      "--cosim", [&] { options.setup.sides = Sides::both; },
      "Run the RTL in lock step with the model");
  add_machine_options(command, options);
  command.get_option("--max-cycles")
      ->description("Stop a continue after N cycles (default: never)");
  command.get_option("--pin-level")->group("");  // only there to be refused with a reason
  add_check_options(command, options.setup);
  command.footer("In nios2-elf-gdb:  target remote | n2sim gdb program.s");
}

}  // namespace n2sim
