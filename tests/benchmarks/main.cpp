// n2sim_bench JSON [PART]. Fails if a floor is missed. PART is a core, a workload, `simulation`,
// `interfaces`, `qemu` or one of kReports.
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>
#include <systemc>

#include "assembler/files.h"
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
  const std::string_view only = argc > 2 ? argv[2] : "";
  bool held = true;
  try {
    n2sim::OutputFile file(argc > 1 ? argv[1] : "/dev/null");
    nlohmann::json results = nlohmann::json::object();
    bool named = only == "interfaces" || only == "qemu";
    for (const auto& [name, report] : kReports) {
      named |= only == name;
      if (only.empty() || only == name) held &= report();
    }
    if (only.empty() || only == "interfaces") report_interface_speeds(results["interfaces"]);
    if (only.empty() || only == "qemu") report_qemu_speeds(results["qemu"]);
    if (!named) {
      held &= report_simulation_speeds(only == "simulation" ? "" : only, results["simulation"]);
    }
    file.stream() << results.dump(1) << '\n';
    file.commit();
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
