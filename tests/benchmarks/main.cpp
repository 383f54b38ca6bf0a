// n2sim_bench [CORE | PROGRAM | processes | grading | gdb | own-core | waves].
// Fails if a floor is missed.
#include <cstdlib>
#include <iostream>
#include <systemc>

#include "tests/benchmarks/measure.h"

int sc_main(int argc, char** argv) {
  using namespace n2sim::bench;
  const std::string_view only = argc > 1 ? argv[1] : "";
  bool held = true;
  try {
    if (only.empty() || only == "processes") held &= report_process_figures();
    if (only.empty() || only == "grading") held &= report_grading_speed();
    if (only.empty() || only == "gdb") held &= report_debugger_speeds();
    if (only.empty() || only == "own-core") held &= report_own_core_figures();
    if (only.empty() || only == "waves") held &= report_wave_speeds();
    if (only != "processes" && only != "grading" && only != "gdb" && only != "own-core" &&
        only != "waves")
      held &= report_simulation_speeds(only);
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
