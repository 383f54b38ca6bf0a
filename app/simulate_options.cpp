// The options of cosim and run.
#include <fmt/format.h>

#include "app/commands.h"
#include "app/option_groups.h"

namespace n2sim {
namespace {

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
        if (!text.contains(':')) {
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

void add_simulation_options(CLI::App& command, Options& options) {
  add_program_options(command, options);
  add_machine_options(command, options);
  add_check_options(command, options.setup);
  add_report_options(command, options);
}

}  // namespace

void define_cosim(CLI::App& command, Options& options) {
  add_simulation_options(command, options);
  add_user_core_options(command, options);
}

void define_run(CLI::App& command, Options& options) {
  add_simulation_options(command, options);
  options.setup.sides = Sides::model;
  command.add_flag_callback(
      "--rtl-only", [&] { options.setup.sides = Sides::rtl; }, "Run the RTL alone instead");
}

}  // namespace n2sim
