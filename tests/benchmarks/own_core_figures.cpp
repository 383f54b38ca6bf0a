// A user's core through the real command, against Verilator and GHDL on their own.
#include <fmt/core.h>

#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/shell.h"

namespace n2sim::bench {
namespace own_core {
namespace {

class Desk : public TimedShell {
 public:
  Desk() {
    const std::filesystem::path sources = N2SIM_SOURCE_DIR;
    for (const char* from :
         {"examples/cores/verilog", "examples/cores/vhdl", "tests/benchmarks/own_core",
          "tests/benchmarks/programs/five_step_subset.s"}) {
      copy(sources / from, path());
    }
    write("short.s",
          "_start: addi r2, r0, 7\n stw r2, 0x100(r0)\n ldw r3, 0x100(r0)\n"
          " stw r3, 0x104(r0)\nend: br end\n");
    seconds("n2sim asm five_step_subset.s -o image.bin");
  }

  // By the wall clock, since the work is spread over several processes.
  double seconds(const std::string& command, int expected_status = 0) const {
    return run(command, expected_status).wall;
  }
};

template <class Measure>
double median_of(int rounds, Measure measure) {
  std::vector<double> values(rounds);
  std::ranges::generate(values, measure);
  return median(values);
}

bool row(std::string_view what, const std::string& figures, std::string_view target, bool held) {
  fmt::print("{:<34}{}  ({}){}\n", what, figures, target, held ? "" : "  MISSED");
  return held;
}

// Each command lacks only its number of cycles. Start-up is in both times.
bool report_speed(const Desk& desk, std::string_view what, const std::string& ours,
                  const std::string& bare, long cycles, double floor) {
  std::vector<double> our_speeds;
  std::vector<double> bare_speeds;
  for (int round = 0; round < 3; ++round) {
    const double millions = 1e-6 * static_cast<double>(cycles);
    our_speeds.push_back(
        millions / desk.seconds(fmt::format("{} --max-cycles {}", ours, cycles), kExitAtLimit));
    bare_speeds.push_back(millions / desk.seconds(bare + std::to_string(cycles)));
  }
  const double ratio = median(our_speeds) / median(bare_speeds);
  return row(what,
             fmt::format("{:8.3f} M cycles/s, bare {:.3f}: {:.2f}x", median(our_speeds),
                         median(bare_speeds), ratio),
             fmt::format("{}x or more", floor), ratio >= floor);
}

bool report_verilog(const Desk& desk) {
  const std::string core = " --rtl queens.v --rtl decoder.v --rtl alu.v --ports queens";
  const auto verilate = [](std::string_view top) {
    return fmt::format(
        "rm -rf obj_dir && OBJCACHE= verilator --cc --exe --build -Wno-fatal --top-module {0} "
        "{0}.v decoder.v alu.v bare_{0}.cc",
        top);
  };
  const std::string verdict = "n2sim cosim short.s" + core;
  fmt::print("{:<34}{:8.2f} s\n", "Verilog, with an empty cache", desk.seconds(verdict));

  const double from_clean = median_of(3, [&] { return desk.seconds(verilate("queens")); });
  const double edited = median_of(3, [&] {
    desk.write("alu.v", desk.read("alu.v") + "// edited\n");
    return desk.seconds(verdict);
  });
  bool held = row("Verilog, from an edit to a verdict",
                  fmt::format("{:8.2f} s, Verilator from clean {:.2f} s: {:.2f}x", edited,
                              from_clean, edited / from_clean),
                  "0.5x or less", edited <= from_clean / 2);
  const double unchanged = median_of(11, [&] { return desk.seconds(verdict); });
  held &= row("Verilog, unchanged", fmt::format("{:8.1f} ms", 1e3 * unchanged), "under 100",
              unchanged < 0.1);

  for (const auto& [top, what] : {std::pair{"queens", "Verilog, checking a bus"},
                                  {"pipelined", "Verilog, checking retirements"}}) {
    desk.seconds(verilate(top) +
                 " -O3 --x-assign fast --noassert -MAKEFLAGS 'OPT_FAST=-O3 OPT_GLOBAL=-O3'");
    held &= report_speed(
        desk, what,
        fmt::format("n2sim cosim five_step_subset.s --rtl {}.v --rtl decoder.v --rtl alu.v", top),
        fmt::format("obj_dir/V{} image.bin ", top), 30'000'000, 0.6);
  }
  return held;
}

bool report_vhdl(const Desk& desk) {
  const std::string core = " --rtl queens.vhd --ports queens";
  const double first = desk.seconds("n2sim cosim short.s" + core);
  bool held =
      row("VHDL, with an empty cache", fmt::format("{:8.2f} s", first), "under 2", first < 2);
  const double edited = median_of(3, [&] {
    desk.write("queens.vhd", desk.read("queens.vhd") + "-- edited\n");
    return desk.seconds("n2sim cosim short.s" + core);
  });
  held &= row("VHDL, from an edit to a verdict", fmt::format("{:8.2f} s", edited), "under 2",
              edited < 2);
  held &= report_speed(desk, "VHDL, checking", "n2sim cosim five_step_subset.s" + core,
                       "ghdl -c --std=08 queens.vhd bare_queens.vhd -r bare_queens "
                       "--ieee-asserts=disable -gimage=image.bin -gcycles=",
                       400'000, 0.5);
  return held;
}

}  // namespace
}  // namespace own_core

bool report_own_core_figures() {
  const own_core::Desk desk;
  fmt::print("A user's core, as in examples/cores: median wall time.\n\n");
  const bool verilog = own_core::report_verilog(desk);
  const bool vhdl = own_core::report_vhdl(desk);
  fmt::print("\n");
  return verilog && vhdl;
}

}  // namespace n2sim::bench
