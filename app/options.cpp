#include "app/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "assembler/source/register_names.h"
#include "sc_model/isa/registers.h"

namespace n2sim {
namespace {

// CLI11's own conversion takes "-1" for a huge number and "010" for eight.
std::uint64_t to_number(std::string_view option, std::string_view text,
                        std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
    throw CLI::ValidationError(fmt::format("{}: '{}' is not a whole number", option, text));
  }
  if (error != std::errc{} || value > most) {
    throw CLI::ValidationError(fmt::format("{}: {} is more than {}", option, text, most));
  }
  return value;
}

Window to_window(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::string_view from = text.substr(0, colon);
  const std::string_view to = text.substr(colon + 1);
  const Window window{from.empty() ? 0 : to_number("--window", from),
                      to.empty() ? kNever : to_number("--window", to)};
  if (window.to < window.from) throw CLI::ValidationError("--window: TO comes before FROM");
  return window;
}

NthCall to_call(std::string_view text) {
  const std::size_t at = text.rfind('@');
  NthCall call{std::string(text.substr(0, at)),
               at == std::string_view::npos ? 1 : to_number("--window", text.substr(at + 1))};
  if (call.subroutine.empty() || std::isdigit(static_cast<unsigned char>(text.front())) != 0) {
    throw CLI::ValidationError(
        "--window: give the first and last cycle as FROM:TO, or a call as SUBROUTINE@N");
  }
  if (call.number == 0) throw CLI::ValidationError("--window: calls are counted from 1");
  return call;
}

template <class Take>
CLI::Option* add(CLI::App& command, const std::string& name, const std::string& value,
                 const std::string& help, Take take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value);
}

CLI::Option* add_path(CLI::App& command, const std::string& name, const std::string& help,
                      Options::Path& path) {
  return add(command, name, "FILE", help, [&path, name](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name + ": the file name is empty");
    path = text;
  });
}

// Goes to standard output, or with --name=FILE to a file.
void add_printout(CLI::App& command, const std::string& name, const std::string& help,
                  Options::Path& path) {
  const std::string description = fmt::format("{} (to a file: {}=FILE)", help, name);
  command.add_flag(name + "{-}", description)->each([&path](const std::string& text) {
    path = text;
  });
}

void add_program_options(CLI::App& command, Options& options, const std::string& what) {
  command.add_option("files", what)
      ->required()
      ->expected(1, -1)
      ->allow_extra_args()
      ->type_name("FILE")
      ->each([&](const std::string& path) { options.sources.emplace_back(path); });
  command.add_option("-I", "Look here for included files, after the including file's folder")
      ->type_name("DIR")
      ->take_all()
      ->each([&](const std::string& path) { options.include_folders.emplace_back(path); });
  std::vector<std::string> names;
  for (const Board& board : boards()) names.emplace_back(board.name);
  add(command, "--board", "", "The memory map and the devices", [&](const std::string& board) {
    options.board = board_named(board);
  })->check(CLI::IsMember(names));
}

void add_machine_options(CLI::App& command, Options& options) {
  Setup& setup = options.setup;
  add(command, "--core", "", "step: the five-step datapath (default); e, f: Intel's /e and /f",
      [&](const std::string& core) {
        setup.core = core == "f" ? CoreKind::f : core == "e" ? CoreKind::e : CoreKind::step;
      })
      ->check(CLI::IsMember({"step", "e", "f"}));
  add(command, "--max-cycles", "N", "Stop after N cycles (default 100000000; 0 for no limit)",
      [&](const std::string& text) {
        const Cycle limit = to_number("--max-cycles", text);
        options.max_cycles = limit == 0 ? kNever : limit;
      });
  add(command, "--wait-states", "N|random", "Wait states in every bus transfer (default 0)",
      [&](const std::string& text) {
        setup.wait_states.random = text == "random";
        if (!setup.wait_states.random) {
          setup.wait_states.fixed =
              static_cast<unsigned>(to_number("--wait-states", text, 1000000));
        }
      });
  add(command, "--seed", "N", "Of the random wait states and the random state (default 1)",
      [&](const std::string& text) { setup.seed = to_number("--seed", text); });
  command.add_flag("--shadow-stack", setup.shadow_stack,
                   "Trap a ret that does not go back to its call");
  command.add_flag("--return-predictor", setup.return_predictor,
                   "Guess the target of ret (core f)");
  CLI::Option* pin_level = command.add_flag("--pin-level", options.pin_level,
                                            "Use sc_signal pins, and the RTL from verilator --sc");
  command.add_flag("--random-state", setup.random_state, "Power up with random bits, not zeros")
      ->excludes(pin_level);
  add_path(command, "--input", "A TOML script of key presses, switches and typing",
           options.input_script);
}

calls::RegisterSet to_result_registers(const std::string& list) {
  calls::RegisterSet set = 0;
  if (list == "none") return set;
  for (const std::string& text : CLI::detail::split(list, ',')) {
    std::optional<Word> reg = assembly::general_register(text);
    if (!reg) reg = assembly::epfl_register(text);
    if (!reg || *reg == number(Reg::sp) || *reg == number(Reg::ra)) {
      throw CLI::ValidationError(fmt::format(
          "--result-registers: '{}' is not a register that can hold a result; give a list such "
          "as r2,r3, or none",
          text));
    }
    set |= calls::only(*reg);
  }
  return set;
}

void turn_off(Checks& checks, const std::string& text) {
  const auto* found = std::ranges::find(kFindingKindNames, text);
  if (found == kFindingKindNames.end()) {
    throw CLI::ValidationError(
        fmt::format("'{}' is not one of {}", text, fmt::join(kFindingKindNames, ", ")));
  }
  const auto kind = static_cast<FindingKind>(found - kFindingKindNames.begin());
  if (kind == FindingKind::unmapped_access) {
    throw CLI::ValidationError("a run cannot go on after an unmapped-access");
  }
  checks.turn_off(kind);
}

void add_check_options(CLI::App& command, Setup& setup) {
  add(command, "--convention", "", "The registers that a subroutine must keep (default abi)",
      [&](const std::string& text) {
        using enum Convention;
        setup.convention = text == "none" ? none : text == "save-all" ? save_all : abi;
      })
      ->check(CLI::IsMember({"abi", "save-all", "none"}));
  add(command, "--result-registers", "LIST", "Those that it need not keep (default r2)",
      [&](const std::string& list) { setup.result_registers = to_result_registers(list); });
  add(command, "--stack-size", "BYTES", "The most that the stack may take (default 8388608)",
      [&](const std::string& text) { setup.stack_size = to_number("--stack-size", text); });
  command.add_option("--no-check", "Do not look for these kinds of finding")
      ->type_name("KIND,...")
      ->delimiter(',')
      ->take_all()
      ->each([&](const std::string& kind) { turn_off(setup.wanted_checks, kind); });
  command.add_flag("!--no-checks", setup.checks, "Report only what a core or the bus raises");
}

void add_wave_options(CLI::App& command, Options& options) {
  command
      .add_option("--wave",
                  "A trace (.fst .vcd) or a timing diagram (.svg, WaveDrom .json, .txt, or - for "
                  "the terminal); may be repeated")
      ->type_name("FILE")
      ->take_all()
      ->each([&](const std::string& path) {
        if (path.empty()) throw CLI::ValidationError("the file name is empty");
        options.waves.emplace_back(path);
      });
  add_path(command, "--html", "Write a page on which to step through the run", options.html);
  add(command, "--window", "FROM:TO|SUBROUTINE[@N]",
      "The cycles that --wave, --html, --pipeline and --konata show, or the Nth call",
      [&](const std::string& text) {
        if (text.find(':') == std::string::npos) {
          options.window_call = to_call(text);
        } else {
          options.window = to_window(text);
        }
      });
  command.add_flag("--internals", options.internals, "Add every signal inside the RTL to a trace");
  command.add_flag("!--no-lanes", options.lanes, "Leave the decoded lanes out of a trace");
  command.add_flag("--open", options.open, "Start a viewer on each trace, SVG file and page");
}

void add_report_options(CLI::App& command, Options& options) {
  add_path(command, "--json", "Write the report as JSON; - for standard output", options.json);
  add_printout(command, "--trace", "List each instruction as it retires", options.trace);
  add_printout(command, "--calls", "Show the call tree; FILE.json is a timeline for Perfetto",
               options.calls);
  command.add_flag("--stats", options.stats, "Break the cycles down by cause");
  add_printout(command, "--pipeline", "Chart each instruction's stages by cycle", options.chart);
  add_path(command, "--konata", "Write the same as a log for the Konata viewer", options.konata);
  add_wave_options(command, options);
  add_path(command, "--screenshot", "Write the VGA screen at the end as a PNG", options.screenshot);
  command.add_flag("-q,--quiet", options.quiet, "Leave out the summary");
}

}  // namespace

bool parse_options(int argc, char** argv, Options& options) {
  CLI::App app("A cycle-accurate Nios II: a SystemC model in lock step with its RTL", "n2sim");
  app.set_version_flag("--version", "n2sim " N2SIM_VERSION);
  app.require_subcommand(0, 1);
  const std::string program = "Assembly sources, or one ELF or S-record file";

  CLI::App* cosim = app.add_subcommand("cosim", "Run the model and the RTL in lock step");
  CLI::App* run = app.add_subcommand("run", "Run the model alone");
  // Defining all their options takes longer than assembling a lab.
  const std::string_view chosen = argc > 1 ? argv[1] : "";
  for (CLI::App* command : {cosim, run}) {
    if (chosen != command->get_name()) continue;
    add_program_options(*command, options, program);
    add_machine_options(*command, options);
    add_check_options(*command, options.setup);
    add_report_options(*command, options);
  }
  bool rtl_only = false;
  run->add_flag("--rtl-only", rtl_only, "Run the RTL alone instead");

  CLI::App* assemble = app.add_subcommand("asm", "Assemble and link");
  add_program_options(*assemble, options, program);
  add_path(*assemble, "-o,--output", "By its extension: .elf .bin .hex .mif .srec .mem",
           options.image);
  add_printout(*assemble, "--listing", "List addresses and bytes beside the source",
               options.listing);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    app.exit(done);
    return false;
  } catch (const CLI::ParseError& error) {
    // The options after the bad one have not been taken yet, but the error goes to the report too.
    for (const CLI::App* command : {cosim, run}) {
      const CLI::Option* json = command->get_option_no_throw("--json");
      if (json != nullptr && !json->empty()) options.json = json->results().back();
    }
    throw InputError({}, fmt::format("{} (see --help)", error.what()));
  }
  if (app.get_subcommands().empty()) {
    throw InputError({}, "give a command: cosim, run or asm (see --help)");
  }
  if (options.setup.return_predictor && options.setup.core != CoreKind::f) {
    throw InputError({}, "--return-predictor needs --core f: the other cores do not fetch ahead");
  }
  if (*assemble) options.command = Command::assemble;
  if (*run) {
    options.command = Command::run;
    options.setup.sides = rtl_only ? Sides::rtl : Sides::model;
  }
  return true;
}

}  // namespace n2sim
