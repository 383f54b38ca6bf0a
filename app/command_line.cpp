#include "app/command_line.h"

#include <fmt/format.h>

#include "app/option_groups.h"

namespace n2sim {

void define_asm(CLI::App& command, Options& options) {
  add_program_options(command, options);
  add_path(command, "-o,--output", "By its extension: .elf .bin .hex .mif .srec .mem",
           options.image);
  add_printout(command, "--listing", "List addresses and bytes beside the source", options.listing);
}

const Command* parse_command_line(int argc, char** argv, std::span<const Command> commands,
                                  Options& options) {
  CLI::App app("A cycle-accurate Nios II: a SystemC model in lock step with its RTL", "n2sim");
  app.set_version_flag("--version", "n2sim " N2SIM_VERSION);
  app.require_subcommand(0, 1);

  const Command* chosen = nullptr;
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    names.emplace_back(command.name);
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    // Defining the options of all would take longer than assembling a lab.
    if (argc < 2 || names.back() != argv[1]) continue;
    command.define(*subcommand, options);
    chosen = &command;
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    app.exit(done);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    // The options after the bad one have not been taken yet, but the error goes to the report too.
    const CLI::Option* json = chosen == nullptr
                                  ? nullptr
                                  : app.get_subcommand(chosen->name)->get_option_no_throw("--json");
    if (json != nullptr && !json->empty()) options.json = json->results().back();
    throw InputError({}, fmt::format("{} (see --help)", error.what()));
  }
  if (chosen == nullptr) {
    throw InputError({}, fmt::format("give a command: {} (see --help)", fmt::join(names, ", ")));
  }
  if (options.setup.return_predictor && options.setup.core != CoreKind::f) {
    throw InputError({}, "--return-predictor needs --core f: the other cores do not fetch ahead");
  }
  return chosen;
}

}  // namespace n2sim
