#include "app/commands.h"
#include "app/option_groups.h"

namespace n2sim {
namespace {

template <class Item>
CLI::Option* add_list(CLI::App& command, const std::string& name, const std::string& value,
                      const std::string& help, std::vector<Item>& items) {
  return command.add_option(name, help)
      ->type_name(value)
      ->take_all()
      ->each([&items, name](const std::string& text) {
        if (text.empty()) throw CLI::ValidationError("it is empty");
        items.emplace_back(text);
      });
}

std::uint64_t to_positive(std::string_view option, const std::string& text) {
  constexpr std::uint64_t kMost = 1'000'000;
  const std::uint64_t value = to_number(option, text, kMost);
  if (value == 0) throw CLI::ValidationError(std::string(option) + ": give 1 or more");
  return value;
}

}  // namespace

void add_user_core_options(CLI::App& command, Options& options) {
  UserCoreOptions& core = options.user_core;
  hdl::Sources& sources = core.sources;
  const bool takes_program = command.get_option_no_throw("files") != nullptr;
  const std::size_t first = command.get_options().size();

  CLI::Option* rtl = add_list(
      command, "--rtl", "FILE",
      "Check your own core: Verilog or VHDL, a file or a folder; may be repeated", sources.paths);
  if (!takes_program) rtl->expected(1, -1)->allow_extra_args();
  add_list(command, "-f,--rtl-list", "FILE", "The same, from a list of files", sources.lists);
  CLI::Option* replace =
      add_list(command, "--replace", "FILE",
               "Check our core with this file, or this folder's, in place of the one of that name",
               core.replacements);
  if (!takes_program) replace->expected(1, -1)->allow_extra_args();
  add(command, "--top", "NAME", "Its module or entity",
      [&](const std::string& name) { sources.top = name; });
  add(command, "--ports", "queens|epfl|FILE.toml", "What its ports do (default: by their names)",
      [&](const std::string& ports) { core.ports = ports; });
  add_list(command, "--rtl-include", "DIR", "Look here for `include files",
           sources.include_folders);
  add_list(command, "-D,--define", "NAME[=VALUE]", "Define a Verilog macro", sources.defines);
  add_list(command, "-G,--parameter", "NAME=VALUE", "Set a parameter or generic of the top",
           sources.parameters);
  add(command, "--rtl-time-limit", "SECONDS", "For each tool, and for the simulation",
      [&](const std::string& text) {
        core.limits.build_seconds = core.limits.run_seconds =
            static_cast<double>(to_positive("--rtl-time-limit", text));
      });
  add(command, "--rtl-memory-limit", "MIB", "For each tool, and for the simulation (default 2048)",
      [&](const std::string& text) {
        core.limits.memory_bytes = to_positive("--rtl-memory-limit", text) << 20;
      });
  command.add_flag("--trust-rtl", core.limits.trusted,
                   "Let it run host code and use any file, as $system and DPI do");

  if (!takes_program) {
    command.add_flag("--conformance", core.conformance,
                     "In place of random programs, try each instruction by itself");
  }

  const std::vector<CLI::Option*> all = command.get_options();
  for (CLI::Option* option : std::span(all).subspan(first)) option->group("Your own core");
}

}  // namespace n2sim
