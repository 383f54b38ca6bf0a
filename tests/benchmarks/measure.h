// What the benchmarks share.
#pragma once

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "testbench/bench/setup.h"

namespace n2sim::bench {

// Of processor time, which other work on the machine disturbs less than it does the wall clock.
template <class Work>
double seconds_of(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

inline double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

struct Timing {
  double seconds = 0;
  std::uint64_t retired = 0;  // which shows that a baseline ran the same program as we did
};

// The baselines. Each elaborates a simulation of its own, so it needs a fresh process.
Timing time_empty_clock(Cycle cycles);
Timing time_bare_rtl(const Setup& setup, Cycle cycles);
Timing time_usual_harness(const Setup& setup, Cycle cycles);

// Each prints a table, and says whether every floor held. `only` selects rows by core or program.
bool report_simulation_speeds(std::string_view only, nlohmann::json& rows);
bool report_process_figures();
bool report_fuzzing_speed();
bool report_grading_speed();
bool report_debugger_speeds();
bool report_own_core_figures();
bool report_wave_speeds();

// These have no floors.
void report_interface_speeds(nlohmann::json& cells);
void report_qemu_speeds(nlohmann::json& rows);

}  // namespace n2sim::bench
