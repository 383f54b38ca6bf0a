// The n2sim command as a whole process: start-up, memory, and the assembler against GNU's.
#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/shell.h"

namespace n2sim::bench {
namespace {

using Command = std::vector<std::string>;

struct Cost {
  double milliseconds = 0;
  double megabytes = 0;
};

// The median wall time of running the commands one after another, and the most memory.
Cost cost_of(const std::vector<Command>& commands, int rounds, int expected_status = 0) {
  std::vector<double> times;
  double megabytes = 0;
  for (int round = 0; round < rounds; ++round) {
    times.push_back(0);
    for (const Command& command : commands) {
      const std::optional<Took> took = time_program(command, expected_status);
      if (!took) throw std::runtime_error(fmt::format("{} {} failed", command[0], command[1]));
      times.back() += 1000 * took->wall;
      megabytes = std::max(megabytes, took->megabytes);
    }
  }
  return {median(times), megabytes};
}

// Ten lines to a subroutine, each of which runs once.
std::string source_of(int lines) {
  std::string text = ".global _start\n_start: call part0\n break\n";
  const int parts = lines / 10;
  for (int i = 0; i < parts; ++i) {
    text += fmt::format(
        "part{0}: subi sp, sp, 4\n stw ra, 0(sp)   # keep the link\n movia r8, part{0} + {1}\n"
        " ldw r9, 0(r8)\n bge r9, zero, 1f\n sub r9, zero, r9\n1: add r2, r2, r9\n"
        " ldw ra, 0(sp)\n addi sp, sp, 4\n {2}\n",
        i, i % 8 * 4, i + 1 < parts ? fmt::format("jmpi part{}", i + 1) : "ret");
  }
  return text;
}

bool report_start_up(const test::ScratchFolder& folder) {
  const std::string small = folder.write("small.s", source_of(50));
  bool held = true;
  for (const char* core : {"step", "e", "f"}) {
    const Cost cost = cost_of({{N2SIM_COMMAND, "cosim", small, "--core", core}}, 21);
    const bool within = cost.milliseconds < 30 && cost.megabytes < 30;
    fmt::print("cosim of 50 instructions on {:<5}{:>6.1f} ms {:>6.1f} MB  (under 30 of each){}\n",
               core, cost.milliseconds, cost.megabytes, within ? "" : "  MISSED");
    held &= within;
  }
  const std::string endless = N2SIM_SOURCE_DIR "/tests/benchmarks/programs/recursion.s";
  for (const char* cycles : {"500000", "50000000"}) {
    const Cost cost =
        cost_of({{N2SIM_COMMAND, "cosim", endless, "--max-cycles", cycles}}, 1, kExitAtLimit);
    fmt::print("cosim of {:>8} cycles {:>13.0f} ms {:>6.1f} MB\n", cycles, cost.milliseconds,
               cost.megabytes);
  }
  return held;
}

bool report_assembler(const test::ScratchFolder& folder) {
  const bool has_gnu = gnu_tool("ld").has_value();
  const std::string object = folder.path() / "out.o";
  const std::string elf = folder.path() / "out.elf";
  bool held = true;
  for (const int lines : {50, 100'000, 1'000'000}) {
    const std::string source = folder.write("lines.s", source_of(lines));
    const int rounds = lines == 50 ? 51 : 3;
    const Cost ours = cost_of({{N2SIM_COMMAND, "asm", source, "-o", elf}}, rounds);
    fmt::print("asm of {:>7} lines {:>8.1f} ms {:>6.1f} MB", lines, ours.milliseconds,
               ours.megabytes);
    if (has_gnu) {
      const Cost theirs = cost_of({{*gnu_tool("as"), source, "-o", object},
                                   {*gnu_tool("ld"), "-Ttext=0", object, "-o", elf}},
                                  rounds);
      const double ratio = theirs.milliseconds / ours.milliseconds;
      fmt::print("   GNU as and ld {:>8.1f} ms {:>6.1f}x  (2x or more){}", theirs.milliseconds,
                 ratio, ratio >= 2 ? "" : "  MISSED");
      held &= ratio >= 2;
    }
    fmt::print("\n");
  }
  if (!has_gnu) fmt::print("SKIPPED: the comparison with GNU as and ld needs `make toolchain`\n");
  return held;
}

}  // namespace

bool report_process_figures() {
  const test::ScratchFolder folder;
  fmt::print("Whole processes: median wall time, and peak memory.\n\n");
  const bool start_up = report_start_up(folder);
  const bool assembler = report_assembler(folder);
  fmt::print("\n");
  return start_up && assembler;
}

}  // namespace n2sim::bench
