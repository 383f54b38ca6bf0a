// n2sim_bench [CORE | PROGRAM | processes | fuzz | grading | gdb | own-core | waves].
// Fails if a floor is missed.
#include <cstdlib>
#include <iostream>
#include <systemc>

#include "tests/benchmarks/measure.h"

int sc_main(int argc, char** argv) {
  using namespace n2sim::bench;
  constexpr auto kReports = std::to_array<std::pair<std::string_view, bool (*)()>>({
      {"processes", report_process_figures},
      {"fuzz", report_fuzzing_speed},
      {"grading", report_grading_speed},
      {"gdb", report_debugger_speeds},
      {"own-core", report_own_core_figures},
      {"waves", report_wave_speeds},
  });
  const std::string_view only = argc > 1 ? argv[1] : "";
  bool held = true;
  try {
    bool named = false;
    for (const auto& [name, report] : kReports) {
      named |= only == name;
      if (only.empty() || only == name) held &= report();
    }
    if (!named) held &= report_simulation_speeds(only);
  } catch (const std::exception& error) {
    std::cerr << "n2sim_bench: " << error.what() << '\n';
    return 2;
  }
  return held ? 0 : 1;
}

int main(int argc, char** argv) {
  setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
