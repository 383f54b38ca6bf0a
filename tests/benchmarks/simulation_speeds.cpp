// Cycles a second of each arrangement, side by side, and the ratios that have floors.
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <ranges>

#include "assembler/formats/formats.h"
#include "testbench/bench/bench.h"
#include "testbench/rtl/pin_level.h"
#include "tests/benchmarks/workloads.h"

namespace n2sim::bench {
namespace {

constexpr int kRounds = 5;
constexpr Cycle kSlowCycles = 200'000;
constexpr Cycle kRtlCycles = 2'000'000;
constexpr Cycle kModelCycles = 20'000'000;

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

struct Column {
  std::string_view key;
  int decimals = 1;
};

constexpr auto kColumns = std::to_array<Column>({{"usual", 2},
                                                 {"bare"},
                                                 {"lock"},
                                                 {"model", 0},
                                                 {"lock/clock", 2},
                                                 {"model/clock"},
                                                 {"lock/usual"},
                                                 {"lock/bare", 2},
                                                 {"model/bare"},
                                                 {"pins/sc", 2}});
using Figures = std::array<double, kColumns.size()>;

Figures measure_row(const Setup& setup, const Workload& workload) {
  const auto ours = [&](Cycle cycles, Sides sides, bool pin_level) {
    return Arrangement{cycles, [=](Cycle n) { return time_ours(setup, sides, pin_level, n); }};
  };
  Arrangement clock{kRtlCycles / 3, time_empty_clock};
  Arrangement usual{kSlowCycles, [&](Cycle n) { return time_usual_harness(setup, n); }};
  Arrangement bare{kRtlCycles, [&](Cycle n) { return time_bare_rtl(setup, n); }};
  Arrangement lock = ours(kRtlCycles, Sides::both, false);
  Arrangement model = ours(kModelCycles, Sides::model, false);
  Arrangement pins = ours(kSlowCycles, Sides::model, true);
  Arrangement sc = ours(kSlowCycles, Sides::rtl, true);
  for (int round = 0; round < kRounds; ++round) {
    for (Arrangement* each : {&clock, &pins, &sc, &usual, &lock, &bare, &model}) each->measure();
  }
  const auto agree = [&](const Arrangement& baseline, const Arrangement& other) {
    const double ratio = static_cast<double>(baseline.retired) / static_cast<double>(other.retired);
    return std::abs(ratio - 1) <= (workload.needs_bench ? 0.1 : 0);
  };
  if (!agree(usual, pins) || !agree(bare, lock)) {
    throw std::runtime_error(fmt::format("a baseline did not run {} as n2sim did", workload.name));
  }
  return {usual.speed(),        bare.speed(),          lock.speed(),         model.speed(),
          lock.ratio_to(clock), model.ratio_to(clock), lock.ratio_to(usual), lock.ratio_to(bare),
          model.ratio_to(bare), pins.ratio_to(sc)};
}

bool report_row(CoreKind core, std::string_view workload, const Figures& figures,
                nlohmann::json& rows) {
  nlohmann::json row{{"core", name(core)}, {"workload", workload}};
  fmt::print("{:<5}{:<11}", name(core), workload);
  for (const auto& [column, figure] : std::views::zip(kColumns, figures)) {
    fmt::print("{:>{}.{}f}", figure, std::max<std::size_t>(column.key.size() + 2, 8),
               column.decimals);
    row[column.key] = figure;
  }
  const bool held = row["lock/usual"] >= 8 && row["lock/bare"] >= 0.7 &&
                    row["model/bare"] >= (core == CoreKind::f ? 3 : 8) && row["pins/sc"] >= 1;
  fmt::print("{}\n", held ? "" : "  MISSED");
  rows.push_back(row);
  return held;
}

}  // namespace

bool report_simulation_speeds(std::string_view only, nlohmann::json& rows) {
  fmt::print(
      "Million cycles a second of processor time, and ratios; medians of {}. `clock` is an empty\n"
      "sc_clock, `pins` the pin-level model alone, and `sc` the RTL alone from verilator --sc.\n"
      "Floors: lock/usual 8, lock/bare 0.7, model/bare 8 (3 on f), pins/sc 1. The geometric mean\n"
      "leaves out `timer`, most of whose cycles the model skips.\n\n{:<5}{:<11}",
      kRounds, "core", "workload");
  for (const Column& column : kColumns) fmt::print("{:>8}", fmt::format("  {}", column.key));
  fmt::print("\n");
  const TimedShell shell;
  bool held = true;
  for (const CoreKind core : kAllCores) {
    std::array<std::vector<double>, kColumns.size()> columns;
    for (const Workload& workload : workloads(shell, core)) {
      if (!only.empty() && only != name(core) && only != workload.name) continue;
      const std::array source{workload.file};
      const Setup setup{.program = std::make_shared<Program>(load_program(source, {})),
                        .core = core};
      const Figures figures = measure_row(setup, workload);
      held &= report_row(core, workload.name, figures, rows);
      if (workload.name == "timer") continue;
      for (auto [column, figure] : std::views::zip(columns, figures)) column.push_back(figure);
    }
    if (columns.front().size() < 2) continue;
    Figures means{};
    std::ranges::transform(columns, means.begin(), geometric_mean);
    report_row(core, "mean", means, rows);
  }
  if (rows.empty()) throw std::runtime_error(fmt::format("nothing is called {}", only));
  fmt::print("\n");
  return held;
}

}  // namespace n2sim::bench
