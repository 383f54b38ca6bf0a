// What a waveform costs: a window far into a run, and a whole trace.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "assembler/formats/formats.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/scratch_folder.h"

namespace n2sim::bench {
namespace {

constexpr int kWaveRounds = 5;
constexpr const char* kWaveProgram = N2SIM_SOURCE_DIR "/tests/benchmarks/programs/recursion.s";

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// The processor time of a whole n2sim command that runs into its cycle limit.
double command_seconds(const std::string& arguments) {
  const std::string command =
      fmt::format("exec '{}' {} '{}' >/dev/null 2>&1", N2SIM_COMMAND, arguments, kWaveProgram);
  const double before = seconds_of_children();
  const int status = std::system(command.c_str());
  if (WEXITSTATUS(status) != 4) throw std::runtime_error(command + " failed");
  return seconds_of_children() - before;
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

// The floor is on the time that writing adds to simulating. n2sim simulates twice, to run and to
// replay, so the whole commands are shown too.
bool report_whole_trace(const test::ScratchFolder& folder, CoreKind core, std::string_view format) {
  constexpr Cycle kCycles = 1'000'000;
  const std::array<std::filesystem::path, 1> source{kWaveProgram};
  const Setup setup{.program = std::make_shared<Program>(load_program(source, {})), .core = core};
  const std::filesystem::path file = folder.path() / fmt::format("whole.{}", format);
  const auto run = [&](Cycle cycles, const std::string& more = "") {
    return command_seconds(
        fmt::format("run --rtl-only --core {} --max-cycles {} {}", name(core), cycles, more));
  };
  std::array<std::vector<double>, 2> whole;
  const auto [theirs, ours, ratio] = compare_in_turn(
      [&] {
        whole[0].push_back(time_verilator_trace(setup, kCycles, file).seconds);
        remove(file);
        return whole[0].back() - time_bare_rtl(setup, kCycles).seconds;
      },
      [&] {
        whole[1].push_back(
            run(kCycles, fmt::format("--window 0: --no-lanes --wave '{}'", file.string())));
        remove(file);
        return whole[1].back() - 2 * run(kCycles) + run(1);
      });
  fmt::print(
      "{:<6}{:<5} writing a million cycles {:>5.2f} s, Verilator {:>5.2f} s {:>5.2f}x  (2x or "
      "more){}   with simulation {:.2f} s and {:.2f} s\n",
      format, name(core), ours, theirs, ratio, ratio >= 2 ? "" : "  MISSED", median(whole[1]),
      median(whole[0]));
  return ratio >= 2;
}

}  // namespace

bool report_wave_speeds() {
  const test::ScratchFolder folder;
  fmt::print("Waveforms: processor time, medians of {}.\n\n", kWaveRounds);
  bool held = true;
  for (const CoreKind core : {CoreKind::step, CoreKind::f}) {
    for (const char* format : {"vcd", "fst"}) held &= report_whole_trace(folder, core, format);
  }
  held &= report_window(folder, "run", CoreKind::step);
  held &= report_window(folder, "run", CoreKind::f);
  held &= report_window(folder, "cosim", CoreKind::step);
  fmt::print("\n");
  return held;
}

}  // namespace n2sim::bench
