#include "app/commands.h"
#include "app/option_groups.h"

namespace n2sim {

void define_lab(CLI::App& command, Options& options) {
  using Verb = LabOptions::Action;
  LabOptions& lab = options.lab;
  const auto add_action = [&](Verb action, const char* name, const char* summary) -> CLI::App& {
    return *command.add_subcommand(name, summary)->callback([&lab, action] {
      lab.action = action;
    });
  };
  const auto take_name = [&](const std::string& name) { lab.name = name; };
  command.require_subcommand(0, 1);

  add_action(Verb::list, "list", "Name the labs");

  CLI::App& start = add_action(Verb::start, "start", "Put a lab's handout and files in a folder");
  add(start, "name", "NAME", "The lab's name or number", take_name)->required();
  add_path(start, "folder", "Where they go (default: a folder of the lab's name)", lab.folder)
      ->type_name("DIR");

  CLI::App& check = add_action(Verb::check, "check", "Mark the work in a folder");
  add(check, "name", "NAME", "The lab (default: the one that was started there)", take_name);
  add_path(check, "folder", "The work (default: the current folder)", lab.folder)->type_name("DIR");
  add_path(check, "--json", "Write the marks as JSON; - for standard output", options.json);
  check.add_flag("-q,--quiet", options.quiet, "Give only the total");
}

}  // namespace n2sim
