// A continue under `n2sim gdb` against a plain run, and the cost of going back.
#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/shell.h"
#include "tests/gdb/client.h"

namespace n2sim::bench {
namespace {

constexpr Cycle kSessionCycles = 100'000'000;

struct SessionCost {
  double seconds = 0;
  double megabytes = 0;
};

// Of the whole process: the median of processor time, and the peak of memory.
template <class Talk>
SessionCost session_cost(const char* command, const char* core, Talk talk) {
  std::vector<double> times;
  double megabytes = 0;
  for (int round = 0; round < 3; ++round) {
    test::GdbClient client(N2SIM_SOURCE_DIR "/tests/benchmarks/programs",
                           fmt::format("'{}' {} recursion.s --core {} --max-cycles {} 2>&1",
                                       N2SIM_COMMAND, command, core, kSessionCycles));
    talk(client);
    client.leave();
    const Took took = Took::since({}, client.usage);
    times.push_back(took.processor);
    megabytes = std::max(megabytes, took.megabytes);
  }
  return {median(times), megabytes};
}

// With a point in the program's own page that is never met.
SessionCost continue_cost(const char* core, const char* point, int steps_back = 0) {
  return session_cost("gdb", core, [&](test::GdbClient& client) {
    bool sound = client.ask(point) == "OK" && client.ask("c") == "T18";
    for (int step = 0; step < steps_back; ++step) sound &= client.ask("bs") == "T05";
    if (!sound) throw std::runtime_error("n2sim gdb did not run up to its cycle limit");
  });
}

}  // namespace

bool report_debugger_speeds() {
  constexpr double kFloor = 0.8;
  constexpr int kStepsBack = 2000;
  fmt::print("GDB's continue for {} cycles, as a fraction of the speed of `n2sim run`.\n\n",
             kSessionCycles);
  bool held = true;
  for (const char* core : {"step", "f"}) {
    const double plain =
        session_cost("run", core, [](test::GdbClient& client) { client.read_to('\n'); }).seconds;
    const auto breaking = continue_cost(core, "Z0,ff0,4");
    const double watching = continue_cost(core, "Z2,ff0,4").seconds;
    const double back = continue_cost(core, "Z0,ff0,4", kStepsBack).seconds - breaking.seconds;
    const bool within = plain / breaking.seconds >= kFloor;
    fmt::print(
        "{:<5} breakpoint {:.2f}x ({} or more){}  watchpoint {:.2f}x  a step back {:.2f} ms"
        "  {:.0f} MB\n",
        core, plain / breaking.seconds, kFloor, within ? "" : " MISSED", plain / watching,
        1000 * back / kStepsBack, breaking.megabytes);
    held &= within;
  }
  fmt::print("\n");
  return held;
}

}  // namespace n2sim::bench
