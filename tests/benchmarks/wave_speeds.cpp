// What a waveform costs: a window far into a run, and a whole trace.
#include <fmt/core.h>

#include <chrono>

#include "assembler/formats/formats.h"
#include "tests/benchmarks/shell.h"
#include "tests/benchmarks/trace_baselines.h"

namespace n2sim::bench {
namespace {

constexpr int kWaveRounds = 5;
constexpr const char* kWaveProgram = N2SIM_SOURCE_DIR "/tests/benchmarks/programs/recursion.s";

// The processor time of a whole n2sim command that runs into its cycle limit.
double command_seconds(const std::string& arguments) {
  return TimedShell()
      .run(fmt::format("n2sim {} '{}'", arguments, kWaveProgram), kExitAtLimit)
      .processor;
}

// The medians of each, and of their ratio round by round.
template <class First, class Second>
std::array<double, 3> compare_in_turn(First first, Second second) {
  std::array<std::vector<double>, 3> rounds;
  for (int round = 0; round < kWaveRounds; ++round) {
    rounds[0].push_back(first());
    rounds[1].push_back(second());
    rounds[2].push_back(rounds[0].back() / rounds[1].back());
  }
  return {median(rounds[0]), median(rounds[1]), median(rounds[2])};
}

bool report_window(const test::ScratchFolder& folder, std::string_view command, CoreKind core) {
  const std::string run = fmt::format("{} --core {} --max-cycles 50002000", command, name(core));
  const std::string window =
      fmt::format(" --window 50000000:50001999 --wave '{}/w.fst'", folder.path().string());
  const auto [traced, plain, ratio] = compare_in_turn([&] { return command_seconds(run + window); },
                                                      [&] { return command_seconds(run); });
  fmt::print(
      "{:<6}{:<5} 2,000 cycles 50 million in {:>6.2f} s, untraced {:>5.2f} s {:>6.2f}x  (1.2x or "
      "less){}\n",
      command, name(core), traced, plain, ratio, ratio <= 1.2 ? "" : "  MISSED");
  return ratio <= 1.2;
}

struct WholeTrace {
  std::string_view command;
  Traced baseline;
  bool has_floor = true;
  Cycle cycles = 600'000;
};

constexpr std::array kWholeTraces{
    WholeTrace{"cosim --no-lanes", Traced::pins_twice},
    WholeTrace{"cosim", Traced::pins_twice, false},  // more signals than the baseline's
    WholeTrace{"run --rtl-only --no-lanes", Traced::pins},
    WholeTrace{"run --rtl-only --no-lanes --internals", Traced::everything, false, 100'000}};

// The wait for the whole command, which has a thread for writing, against the processor time of a
// loop that has only the core to run.
bool report_whole_trace(const test::ScratchFolder& folder, const WholeTrace& trace, CoreKind core,
                        std::string_view format) {
  using Clock = std::chrono::steady_clock;
  const std::array<std::filesystem::path, 1> source{kWaveProgram};
  const Setup setup{.program = std::make_shared<Program>(load_program(source, {})), .core = core};
  const std::filesystem::path file = folder.path() / fmt::format("whole.{}", format);
  std::vector<double> busy;
  const auto [theirs, ours, ratio] = compare_in_turn(
      [&] {
        const double traced =
            time_verilator_trace(setup, trace.baseline, trace.cycles, file).seconds;
        remove(file);
        // The second core stands for the model, whose simulation is taken to cost nothing.
        if (trace.baseline != Traced::pins_twice) return traced;
        return traced - time_bare_rtl(setup, trace.cycles).seconds;
      },
      [&] {
        const Clock::time_point start = Clock::now();
        busy.push_back(
            command_seconds(fmt::format("{} --core {} --max-cycles {} --window 0: --wave '{}'",
                                        trace.command, name(core), trace.cycles, file.string())));
        const std::chrono::duration<double> waited = Clock::now() - start;
        remove(file);
        return waited.count();
      });
  const bool held = ratio >= 2 || !trace.has_floor;
  fmt::print("{:<38}{:<5}{} {:>8}{:>7.2f}{:>11.2f}{:>11.2f}{:>7.2f}x{}{}\n", trace.command,
             name(core), format, trace.cycles, ours, median(busy), theirs, ratio,
             trace.has_floor ? "  (2x or more)" : "", held ? "" : "  MISSED");
  return held;
}

}  // namespace

bool report_wave_speeds() {
  const test::ScratchFolder folder;
  fmt::print("Waveforms: seconds, medians of {}. Whole traces need two idle processors.\n\n",
             kWaveRounds);
  fmt::print("{:>55}{:>7}{:>11}{:>11}\n", "cycles", "wait", "processor", "Verilator");
  bool held = true;
  for (const WholeTrace& trace : kWholeTraces) {
    for (const CoreKind core : {CoreKind::step, CoreKind::f}) {
      for (const char* format : {"vcd", "fst"})
        held &= report_whole_trace(folder, trace, core, format);
    }
  }
  held &= report_window(folder, "run", CoreKind::step);
  held &= report_window(folder, "run", CoreKind::f);
  held &= report_window(folder, "cosim", CoreKind::step);
  fmt::print("\n");
  return held;
}

}  // namespace n2sim::bench
