// n2sim-engine: the commands that simulate. n2sim hands them over to it.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <systemc>

#include "app/json_report.h"
#include "app/outputs.h"
#include "app/run_command.h"

namespace n2sim {
namespace {

// After an error it is not known which files the sources include, so only a report is replaced.
bool may_replace(const Options::Path& path) {
  std::error_code ignored;
  if (path == "-" || !is_regular_file(path, ignored)) return true;
  const int first = std::ifstream(path).peek();
  return first == '{' || first == std::ifstream::traits_type::eof();
}

// A script that reads the report must not find that of an earlier run there.
void report_error(const Options& options, const InputError& error) {
  if (options.json.empty() || !may_replace(options.json)) return;
  try {
    Outputs outputs(std::cout);
    for (const auto& source : options.sources) outputs.protect(source);
    for (const Diagnostic& diagnostic : error.diagnostics()) outputs.protect(diagnostic.file);
    outputs.protect(options.input_script);
    write_json_error(outputs.open(options.json), error);
    outputs.commit();
  } catch (const InputError& second) {
    if (std::string_view(second.what()) != error.what()) std::cerr << second.what();
  }
}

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
