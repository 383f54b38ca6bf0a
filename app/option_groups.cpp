#include "app/option_groups.h"

#include <fmt/format.h>

#include <charconv>

#include "assembler/source/register_names.h"
#include "sc_model/isa/registers.h"

namespace n2sim {
namespace {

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

}  // namespace

std::uint64_t to_number(std::string_view option, std::string_view text, std::uint64_t most) {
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

CLI::Option* add(CLI::App& command, const std::string& name, const std::string& value,
                 const std::string& help, const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value);
}

CLI::Option* add_path(CLI::App& command, const std::string& name, const std::string& help,
                      Options::Path& path) {
  return add(command, name, "FILE", help, [&path, name](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name + ": the file name is empty");
    path = text;
  });
}

void add_printout(CLI::App& command, const std::string& name, const std::string& help,
                  Options::Path& path) {
  const std::string description = fmt::format("{} (to a file: {}=FILE)", help, name);
  command.add_flag(name + "{-}", description)->each([&path](const std::string& text) {
    path = text;
  });
}

void add_include_option(CLI::App& command, Options& options) {
  command.add_option("-I", "Look here for included files, after the including file's folder")
      ->type_name("DIR")
      ->take_all()
      ->each([&](const std::string& path) { options.include_folders.emplace_back(path); });
}

void add_board_option(CLI::App& command, Options& options) {
  std::vector<std::string> names;
  for (const Board& board : boards()) names.emplace_back(board.name);
  add(command, "--board", "", "The memory map and the devices", [&](const std::string& board) {
    options.board = board_named(board);
  })->check(CLI::IsMember(names));
}

void add_program_options(CLI::App& command, Options& options) {
  command.add_option("files", "Assembly sources, or one ELF or S-record file")
      ->required()
      ->expected(1, -1)
      ->allow_extra_args()
      ->type_name("FILE")
      ->each([&](const std::string& path) { options.sources.emplace_back(path); });
  add_include_option(command, options);
  add_board_option(command, options);
}

void add_core_option(CLI::App& command, Setup& setup) {
  add(command, "--core", "", "step: the five-step datapath (default); e, f: Intel's /e and /f",
      [&](const std::string& core) {
        setup.core = core == "f" ? CoreKind::f : core == "e" ? CoreKind::e : CoreKind::step;
      })
      ->check(CLI::IsMember({"step", "e", "f"}));
}

void add_machine_options(CLI::App& command, Options& options) {
  Setup& setup = options.setup;
  add_core_option(command, setup);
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
  add(command, "--seed", "N", "Of all that is random (default 1)",
      [&](const std::string& text) { setup.seed = to_number("--seed", text); });
  command.add_flag("--shadow-stack", setup.shadow_stack,
                   "Trap a ret that does not go back to its call");
  command.add_flag("--return-predictor", setup.return_predictor,
                   "Guess the target of ret (core f)");
  CLI::Option* pin_level = command.add_flag("--pin-level", options.pin_level,
                                            "Use sc_signal pins, and the RTL from verilator --sc");
  command.add_flag("--random-state", setup.random_state, "Power up with random bits, not zeros")
      ->excludes(pin_level);
  command.add_flag("--random-interrupts", setup.random_interrupts,
                   "Raise interrupt lines by chance, each until the next eret");
  add_path(command, "--input", "A TOML script of key presses, switches and typing",
           options.input_script);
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

}  // namespace n2sim
