#include <fmt/core.h>

#include <iostream>

#include "app/commands.h"
#include "app/json_report.h"
#include "app/load.h"
#include "app/replay_outputs.h"
#include "app/session.h"
#include "app/text_report.h"
#include "app/user_core/attach.h"
#include "app/user_core/report.h"
#include "app/verdict_report.h"
#include "testbench/bench/call_profiler.h"
#include "testbench/bench/describe.h"
#include "testbench/board/screenshot.h"
#include "testbench/rtl/pin_level.h"

namespace n2sim {
namespace {

class Trace : public Observer {
 public:
  Trace(std::ostream& out, const Program& program) : out_(out), program_(program) {}

  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    if (retired.valid) out_ << describe_retirement(program_, view.cycle, retired) << '\n';
  }

 private:
  std::ostream& out_;
  const Program& program_;
};

std::ostream* open_screenshot(const Options& options, const Board& board, Outputs& outputs) {
  if (options.screenshot.empty()) return nullptr;
  if (!has_display(board)) {
    throw InputError({}, fmt::format("--screenshot: board {} has no screen", board.name));
  }
  if (options.screenshot.extension() != ".png") {
    throw InputError(options.screenshot.string(), "the name of a screenshot must end in .png");
  }
  return &outputs.open(options.screenshot);
}

void print_problems(Bench& bench, const Recording& recording, Run& run, bool can_copy) {
  const bool loops = run.world.verdict.status == Status::limit && can_copy;
  std::cerr << take_user_core_output(run);
  std::cerr << problems_text(run, loops ? find_loop(bench, run) : std::nullopt);
  if (!user_core_failure_text(run)) std::cerr << divergence_diagram(bench, recording, run.world);
}

ExitStatus simulate(const Options& options, Outputs& outputs) {
  const bool json_has_stdout = options.json == "-";
  const Setup setup = load_setup(options, outputs);

  std::ostream* json = json_has_stdout ? &std::cout : nullptr;
  if (!options.json.empty() && !json_has_stdout) json = &outputs.open(options.json);
  std::ostream* screenshot = open_screenshot(options, *setup.board, outputs);
  std::ostream* calls = options.calls.empty() ? nullptr : &outputs.open(options.calls);
  ReplayOutputs replays(options, *setup.program, outputs);
  Observers observers;
  std::optional<Trace> trace;
  if (!options.trace.empty())
    observers.add(trace.emplace(outputs.open(options.trace), *setup.program));
  std::optional<CycleStats> stats;
  if (options.stats) observers.add(stats.emplace());

  Bench bench;
  const auto pins = options.pin_level ? make_pin_level(setup.core) : nullptr;
  Run run = pins ? pins->start(setup) : Run(setup);
  const bool can_copy = !pins && !options.user_core.any();
  std::optional<CallProfiler> profiler;
  if (calls != nullptr) observers.add(profiler.emplace(run.world));
  Recording recording(setup, options.window ? options.window->from : kNever);
  drive({.bench = bench,
         .run = run,
         .max_cycles = options.max_cycles,
         .echo = json_has_stdout ? nullptr : &std::cout,
         .observer = observers.if_any(),
         .recording = replays.needs_recording() ? &recording : nullptr,
         .take_snapshots = replays.needs_recording() && can_copy,
         .show_progress = options.trace != "-",
         .watcher = replays.watcher()});

  const World& world = run.world;
  const bool summarize = !json_has_stdout && !options.quiet;
  if (summarize && world.console.mid_line()) std::cout << '\n';
  print_problems(bench, recording, run, can_copy);
  if (summarize) std::cout << summary_text(run) << std::flush;
  if (stats && !json_has_stdout) std::cout << stats->table(world.instructions);
  const calls::Profile* profile = profiler ? &profiler->profile() : nullptr;
  if (profile != nullptr)
    write_calls(*calls, options.calls, *profile, world.calls.machine(), "cycles");

  if (screenshot != nullptr) write_screenshot(*screenshot, world.devices, world.memory);
  const std::string notes = replays.write(bench, recording, run);
  if (json != nullptr && !json_has_stdout) write_json_report(*json, run, stats, profile);
  outputs.commit();
  // Last, so that a failure above can still put its own report there.
  if (json_has_stdout) write_json_report(*json, run, stats, profile);
  (summarize ? std::cout : std::cerr) << (options.quiet ? "" : notes);
  std::cerr << replays.open_viewers();
  return exit_status(world.verdict);
}

}  // namespace

ExitStatus simulate_command(const Options& options) {
  Outputs outputs(options.json == "-" ? std::cerr : std::cout);
  return simulate(with_user_core(options, &outputs), outputs);
}

}  // namespace n2sim
