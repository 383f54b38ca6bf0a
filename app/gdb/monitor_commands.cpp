#include "app/gdb/monitor_commands.h"

#include <fmt/core.h>

#include <charconv>
#include <sstream>

#include "app/replay_outputs.h"
#include "testbench/bench/describe.h"
#include "testbench/board/panel.h"
#include "waves/diagram_maker.h"

namespace n2sim::gdb {
namespace {

constexpr Cycle kDefaultWaveCycles = 20;
constexpr Cycle kMaxWaveCycles = 1'000'000;

constexpr std::string_view kHelp =
    "monitor cycles           cycles and instructions so far\n"
    "monitor stack            the open calls, as the call checker has followed them\n"
    "monitor wave [N] [FILE]  the last N cycles (20), here or as .fst .vcd .svg .json .txt\n"
    "monitor board            the LEDs and displays\n"
    "monitor type TEXT        a line of input for the program\n"
    "monitor eof              the end of its input\n";

// Takes the first word off `line`, and the spaces after it.
std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(line.find_first_not_of(' ', word.size()), line.size()));
  return word;
}

std::string cycles_text(const World& world) {
  return fmt::format("{} cycles, {} instructions on core {}\n", world.cycle, world.instructions,
                     name(world.setup.core));
}

std::string stack_text(const World& world) {
  std::string text = describe_backtrace(world.program(), world.calls.backtrace(world.next_pc));
  if (text.empty()) text = "no call is open\n";
  if (world.looks_for(FindingKind::lost_return_address) !=
      world.setup.active_checks().has(FindingKind::lost_return_address)) {
    text += "note: pc, sp or ra was changed, so earlier calls are forgotten and none is checked\n";
  }
  return text;
}

// A leading number, unless it is the start of a file's name.
Cycle take_cycles(std::string_view& arguments) {
  std::string_view rest = arguments;
  const std::string_view word = take_word(rest);
  if (word.empty() || word.find_first_not_of("-0123456789") != std::string_view::npos) {
    return kDefaultWaveCycles;
  }
  Cycle cycles = 0;
  if (std::from_chars(word.begin(), word.end(), cycles).ptr != word.end() || cycles == 0 ||
      cycles > kMaxWaveCycles) {
    throw InputError({}, fmt::format("a waveform takes from 1 to {} cycles", kMaxWaveCycles));
  }
  arguments = rest;
  return cycles;
}

void require_below_present_folder(const std::filesystem::path& path) {
  const auto way = relative(absolute(path));  // with links followed
  if (way.empty() || *way.begin() == "..") {
    throw InputError(path.string(), "with --port, files go only into n2sim's folder or below it");
  }
}

std::string write_wave(Debugger& debugger, std::string_view arguments, const MonitorRules& rules) {
  const Cycle cycles = take_cycles(arguments);
  Timeline& timeline = debugger.timeline();
  const Run& last = debugger.ended() != nullptr ? *debugger.ended() : debugger.run();
  const Cycle end = last.world.cycle;
  const Cycle from = end - std::min(cycles - 1, end - timeline.beginning());

  Options options;
  options.setup = last.world.setup;
  options.waves = {arguments.empty() ? "-" : arguments};
  if (!rules.may_write_anywhere) require_below_present_folder(options.waves.front());

  std::ostringstream text;
  Outputs outputs(text);
  rules.protect_inputs(outputs);
  ReplayOutputs replays(options, last.world.program(), outputs);
  options.window = {from, end};  // only now, or one from cycle 0 would wait to be written live
  const Recording recording = timeline.recording(std::min(from, timeline.now()));
  const std::string notes = replays.write(debugger.bench(), recording, last);
  outputs.commit();
  return text.str() + notes;
}

}  // namespace

std::string run_monitor_command(Debugger& debugger, std::string_view line,
                                const MonitorRules& rules) {
  const World& world = debugger.run().world;
  const std::string_view command = take_word(line);
  if (command == "wave") return write_wave(debugger, line, rules);
  if (command == "type" || command == "eof") {
    if (world.console.input_closed()) throw InputError({}, "the input has already ended");
    debugger.change(command == "eof" ? Typing{} : Typing{std::string(line) + "\n"});
    return {};
  }
  if (line.empty()) {
    if (command == "cycles") return cycles_text(world);
    if (command == "stack") return stack_text(world);
    if (command == "help" || command.empty()) return std::string(kHelp);
    if (command == "board") {
      const std::string panel = panel_text(world.devices);
      return panel.empty() ? "no LED or display has been used\n" : panel;
    }
  }
  throw InputError({}, "that is no monitor command: see `monitor help`");
}

}  // namespace n2sim::gdb
