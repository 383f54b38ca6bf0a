// n2sim-calls: the call monitor of n2sim, over a program for another machine.
#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "app/option_groups.h"
#include "app/outputs.h"
#include "app/terminal.h"
#include "app/verdict_report.h"
#include "machines/report.h"

namespace n2sim::machines {
namespace {

constexpr std::uint64_t kDefaultMaxInstructions = 100'000'000;

struct CallsOptions : Options {
  std::uint64_t max_instructions = kDefaultMaxInstructions;
  std::vector<std::string> result_registers;  // whose names depend on the machine
};

void define_options(CLI::App& app, CallsOptions& options) {
  app.set_version_flag("--version", "n2sim-calls " N2SIM_VERSION);
  add(app, "program", "FILE", "A static ELF program that only writes and exits",
      [&](const std::string& path) { options.sources = {path}; })
      ->required();
  add(app, "--max-instructions", "N", "Stop after N (default 100000000; 0 for no limit)",
      [&](const std::string& text) {
        const std::uint64_t limit = to_number("--max-instructions", text);
        options.max_instructions = limit == 0 ? kNever : limit;
      });
  add_check_options(app, options.setup);
  app.remove_option(app.get_option("--convention"));
  add(app, "--convention", "", "The registers that a subroutine must keep (default abi)",
      [&](const std::string& text) {
        options.setup.convention = text == "none" ? Convention::none : Convention::abi;
      })
      ->check(CLI::IsMember({"abi", "none"}));
  app.remove_option(app.get_option("--result-registers"));
  add(app, "--result-registers", "LIST", "Those that it need not keep",
      [&](const std::string& list) { options.result_registers = CLI::detail::split(list, ','); });
  add_path(app, "--json", "Write the report as JSON; - for standard output", options.json);
  add_printout(app, "--calls", "Show the call tree; FILE.json is a timeline for Perfetto",
               options.calls);
  app.add_flag("-q,--quiet", options.quiet, "Leave out the summary");
}

// False if all that was asked for was help, or the version.
bool parse(int argc, char** argv, CallsOptions& options) {
  CLI::App app("Follows the calls of an AArch64, x86-64, RISC-V or MIPS program", "n2sim-calls");
  define_options(app, options);
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& done) {
    app.exit(done);
    return false;
  } catch (const CLI::ParseError& error) {
    if (const CLI::Option* json = app.get_option("--json"); !json->empty()) {
      options.json = json->results().back();
    }
    throw InputError({}, fmt::format("{} (see --help)", error.what()));
  }
}

calls::Rules rules_for(const Description& machine, const CallsOptions& options) {
  calls::Rules rules = machine.rules;
  rules.checks = options.setup.active_checks();
  rules.stack_size = options.setup.stack_size;
  if (rules.stack_size > kMaxStackSize) {
    throw InputError({}, fmt::format("--stack-size: the most is {}", kMaxStackSize));
  }
  const auto& names = machine.register_names;
  for (const std::string& name : options.result_registers) {
    const auto found = std::ranges::find_if(
        names, [&](std::string_view known) { return known == name || known == "$" + name; });
    if (found != names.end()) {
      rules.kept_by_calls &= ~only(static_cast<Register>(found - names.begin()));
    } else if (name != "none") {
      throw InputError({}, fmt::format("--result-registers: '{}' is not one of {}", name,
                                       fmt::join(names, ", ")));
    }
  }
  return rules;
}

ExitStatus run_program(const CallsOptions& options) {
  const bool json_has_stdout = options.json == "-";
  Outputs outputs(json_has_stdout ? std::cerr : std::cout);
  outputs.protect(options.sources.front());
  const Executable executable = read_executable(options.sources.front());
  for (const Diagnostic& warning : executable.program->warnings) std::cerr << render(warning);
  std::ostream* json =
      options.json.empty() || json_has_stdout ? nullptr : &outputs.open(options.json);
  std::ostream* tree = options.calls.empty() ? nullptr : &outputs.open(options.calls);

  const Terminal terminal;
  Emulation run(executable, {.rules = rules_for(executable.machine, options),
                             .max_instructions = options.max_instructions,
                             .wants_profile = tree != nullptr,
                             .echo = json_has_stdout ? nullptr : &std::cout,
                             .interrupted = [] { return Terminal::interrupted() || !std::cout; }});
  run.run();

  const bool summarize = !json_has_stdout && !options.quiet;
  if (summarize && run.result().console.mid_line()) std::cout << '\n';
  std::cerr << problems_text(run);
  if (summarize) std::cout << summary_text(run) << std::flush;
  if (tree != nullptr) {
    write_calls(*tree, options.calls, *run.follower().profile(), run.follower().monitor().machine(),
                kUnit);
  }
  if (json != nullptr) write_json_report(*json, run);
  outputs.commit();
  if (json_has_stdout) write_json_report(std::cout, run);
  if (!std::cout.flush()) throw InputError({}, "cannot write to standard output");
  return exit_status(run.result().verdict);
}

}  // namespace
}  // namespace n2sim::machines

int main(int argc, char** argv) {
  using namespace n2sim;
  std::signal(SIGPIPE, SIG_IGN);
  machines::CallsOptions options;
  const auto fail = [&](const InputError& error) {
    std::cerr << error.what();
    report_error(options, error, kExitError);
    return kExitError;
  };
  try {
    return machines::parse(argc, argv, options) ? machines::run_program(options) : kExitHalted;
  } catch (const InputError& error) {
    return fail(error);
  } catch (const std::exception& error) {
    return fail(InputError({}, error.what()));
  }
}
