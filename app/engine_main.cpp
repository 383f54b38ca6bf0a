// n2sim-engine: the commands that simulate. n2sim hands them over to it.
#include <cstdlib>
#include <systemc>

#include "app/run_command.h"
#include "app/verdict_report.h"

namespace n2sim {
namespace {

constexpr std::array kCommands{
    Command{"cosim", "Run the model and the RTL in lock step", define_cosim, simulate_command},
    Command{"run", "Run the model alone", define_run, simulate_command},
    kAssemble,
    Command{"fuzz", "Check a core with random programs", define_fuzz, fuzz_command},
    Command{"lab", "List, start and check course labs", define_lab, lab_command},
    Command{"grade", "Grade submissions against a lab file", define_grade, grade_command},
    Command{"gdb", "Serve a program to GDB", define_gdb, gdb_command},
};

}  // namespace
}  // namespace n2sim

int sc_main(int argc, char** argv) {
  return n2sim::run_command(argc, argv, n2sim::kCommands, n2sim::report_error);
}

int main(int argc, char** argv) {
  setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
