// Cycles a second of each arrangement, side by side, and the ratios that have floors.
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <functional>

#include "assembler/formats/formats.h"
#include "testbench/bench/bench.h"
#include "testbench/rtl/pin_level.h"
#include "tests/benchmarks/measure.h"

namespace n2sim::bench {
namespace {

constexpr int kRounds = 5;
constexpr Cycle kSlowCycles = 200'000;
constexpr Cycle kRtlCycles = 3'000'000;
constexpr Cycle kModelCycles = 30'000'000;

// SystemC elaborates once in a process.
Timing in_fresh_process(const std::function<Timing()>& measure) {
  void* shared =
      mmap(nullptr, sizeof(Timing), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::fflush(stdout);
  if (fork() == 0) {
    *static_cast<Timing*>(shared) = measure();
    _exit(0);
  }
  int status = -1;
  wait(&status);
  const Timing timing = *static_cast<Timing*>(shared);
  munmap(shared, sizeof(Timing));
  if (status != 0) throw std::runtime_error("a measurement failed");
  return timing;
}

// With default options, as the n2sim command runs it.
Timing time_ours(Setup setup, Sides sides, bool pin_level, Cycle cycles) {
  setup.sides = sides;
  Bench bench;
  const auto pins = pin_level ? make_pin_level(setup.core) : nullptr;
  Run run = pins ? pins->start(setup) : Run(setup);
  const double seconds = seconds_of([&] { bench.finish(run, cycles); });
  if (run.world.verdict.status != Status::limit || !run.world.verdict.findings.empty()) _exit(1);
  return {seconds, run.world.instructions};
}

struct Arrangement {
  Cycle cycles = 0;
  std::function<Timing(Cycle)> time;
  std::vector<double> speeds;
  std::uint64_t retired = 0;

  void measure() {
    const Timing timing = in_fresh_process([&] { return time(cycles); });
    speeds.push_back(static_cast<double>(cycles) / timing.seconds / 1e6);
    retired = timing.retired;
  }
  double speed() const { return median(speeds); }

  // Round by round, so that a machine that changes its pace changes both sides.
  double ratio_to(const Arrangement& other) const {
    std::vector<double> ratios(speeds.size());
    std::ranges::transform(speeds, other.speeds, ratios.begin(), std::divides<>());
    return median(ratios);
  }
};

bool report_row(const Setup& setup, std::string_view program) {
  Arrangement clock{kRtlCycles / 3, time_empty_clock};
  Arrangement usual{kSlowCycles, [&](Cycle n) { return time_usual_harness(setup, n); }};
  Arrangement pins{kSlowCycles, [&](Cycle n) { return time_ours(setup, Sides::both, true, n); }};
  Arrangement lock{kRtlCycles, [&](Cycle n) { return time_ours(setup, Sides::both, false, n); }};
  Arrangement bare{kRtlCycles, [&](Cycle n) { return time_bare_rtl(setup, n); }};
  Arrangement model{kModelCycles,
                    [&](Cycle n) { return time_ours(setup, Sides::model, false, n); }};
  for (int round = 0; round < kRounds; ++round) {
    for (Arrangement* each : {&clock, &pins, &usual, &lock, &bare, &model}) each->measure();
  }
  if (usual.retired != pins.retired || bare.retired != lock.retired) {
    throw std::runtime_error(fmt::format("a baseline did not run {} as n2sim did", program));
  }

  fmt::print("{:<5}{:<11}", name(setup.core), program);
  for (const Arrangement* each : {&usual, &pins, &bare, &lock, &model}) {
    fmt::print("{:>7.1f} {:>7}", each->speed(), fmt::format("({:.2f})", each->ratio_to(clock)));
  }
  const double model_floor = setup.core == CoreKind::f ? 3 : 8;
  const bool held = lock.ratio_to(usual) >= 8 && lock.ratio_to(bare) >= 0.7 &&
                    model.ratio_to(bare) >= model_floor;
  fmt::print("{:>11.1f}x{:>9.2f}x{:>10.1f}x{}\n", lock.ratio_to(usual), lock.ratio_to(bare),
             model.ratio_to(bare), held ? "" : "  MISSED");
  return held;
}

}  // namespace

bool report_simulation_speeds(std::string_view only) {
  fmt::print(
      "Million cycles a second, and in brackets as a multiple of an empty sc_clock; medians of "
      "{}.\n"
      "Floors: lock/usual 8x, lock/bare 0.7x, model/bare 8x (3x on f).\n\n",
      kRounds);
  fmt::print("{:<5}{:<11}{:>15}{:>15}{:>15}{:>15}{:>15}{:>12}{:>10}{:>11}\n", "core", "program",
             "usual harness", "--pin-level", "bare RTL", "lock step", "model", "lock/usual",
             "lock/bare", "model/bare");
  bool held = true;
  for (const CoreKind core : {CoreKind::step, CoreKind::e, CoreKind::f}) {
    for (const std::string_view program : {"recursion", "sort", "crc", "arithmetic", "delay"}) {
      if (core == CoreKind::e && program == "arithmetic") continue;
      if (!only.empty() && only != name(core) && only != program) continue;
      const std::array<std::filesystem::path, 1> source{
          fmt::format("{}/tests/benchmarks/programs/{}.s", N2SIM_SOURCE_DIR, program)};
      const Setup setup{.program = std::make_shared<Program>(load_program(source, {})),
                        .core = core};
      held &= report_row(setup, program);
    }
  }
  return held;
}

}  // namespace n2sim::bench
