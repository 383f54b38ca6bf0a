// n2sim fuzz as a whole command, against n2sim cosim on an ordinary program.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/shell.h"

namespace n2sim::bench {
namespace {

// Million cycles a second, by the wall clock.
double cycle_rate(const TimedShell& shell, const std::string& arguments, int status) {
  const Took took = shell.run(fmt::format("n2sim {} -q --json r.json", arguments), status);
  return nlohmann::json::parse(shell.read("r.json")).at("cycles").get<double>() / took.wall / 1e6;
}

}  // namespace

bool report_fuzzing_speed() {
  fmt::print(
      "Fuzzing, with generation and coverage, in million cycles a second; medians of 5.\n"
      "Floors: 0.5x plain lock step, and 1.8x from a second job.\n\n");
  fmt::print("{:<5}{:>11}{:>9}{:>10}{:>12}{:>10}\n", "core", "lock step", "one job", "two jobs",
             "fuzz/plain", "two/one");
  const TimedShell shell;
  bool held = true;
  for (const std::string_view core : {"step", "e", "f"}) {
    std::array<std::vector<double>, 5> columns;
    for (int round = 0; round < 5; ++round) {
      const double plain = cycle_rate(
          shell,
          fmt::format("cosim '{}/tests/benchmarks/programs/sort.s' --core {} --max-cycles 8000000",
                      N2SIM_SOURCE_DIR, core),
          kExitAtLimit);
      const std::string fuzz = fmt::format("fuzz --core {} --seed {} --jobs ", core, 100 + round);
      const double one = cycle_rate(shell, fuzz + "1", 0);
      const double two = cycle_rate(shell, fuzz + "2", 0);
      auto* column = columns.begin();
      for (const double figure : {plain, one, two, one / plain, two / one})
        (column++)->push_back(figure);
    }
    const bool holds = median(columns[3]) >= 0.5 && median(columns[4]) >= 1.8;
    fmt::print("{:<5}{:>11.1f}{:>9.1f}{:>10.1f}{:>11.2f}x{:>9.2f}x{}\n", core, median(columns[0]),
               median(columns[1]), median(columns[2]), median(columns[3]), median(columns[4]),
               holds ? "" : "  MISSED");
    held &= holds;
  }
  fmt::print("\n");
  return held;
}

}  // namespace n2sim::bench
