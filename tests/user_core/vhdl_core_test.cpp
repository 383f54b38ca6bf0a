// Changes to the VHDL examples, which need no build.
#include "tests/user_core/workbench.h"

namespace n2sim::test {
namespace {

TEST_CASE("VHDL that runs ahead between transfers keeps every cycle") {
  const Workbench bench;
  const auto verilog = bench.n2sim("cosim sum.s " + kQueens);
  CHECK(bench.n2sim("cosim sum.s " + kQueensVhdl)["cycles"] == verilog["cycles"]);
  CHECK(bench.n2sim("cosim sum.s --max-cycles 13 " + kQueensVhdl)["cycles"] == 13);

  // The core stops as its interrupt line rises, in each cycle of an instruction in turn.
  bench.replace("vhdl/epfl.vhd", "port (", "port (irq : in std_logic_vector(31 downto 0);");
  bench.replace("vhdl/epfl.vhd", "end architecture;", "assert irq(2) /= '1'; end architecture;");
  for (int cycle = 200; cycle < 205; ++cycle) {
    bench.write("input.toml",
                "version = 1\n[[event]]\ntap = 0\nhold = 1\ncycle = " + std::to_string(cycle));
    auto report = bench.cosim("1: nop|br 1b", kEpflVhdl + " --input input.toml --max-cycles 999");
    CHECK(report["divergence"]["kind"] == "stopped");
    CHECK(report["divergence"]["cycle"] == cycle);
  }
}

TEST_CASE("A core that stops is placed at its cycle and instruction") {
  const Workbench bench;
  bench.replace("vhdl/queens.vhd", "if destination /= 0",
                "assert instruction /= stw; if destination /= 0");
  auto report = bench.cosim("movi r2, 1|stw r2, 0x400(r0)|break", kQueensVhdl);
  CHECK(report["divergence"]["cycle"] == 9);
  CHECK(report["divergence"]["line"] == 2);

  bench.replace("vhdl/queens.vhd", "  signal step", R"(
    function checked return boolean is begin assert false report "too soon"; return true; end;
    constant sound : boolean := checked;
    signal step)");
  report = bench.n2sim("cosim sum.s " + kQueensVhdl);
  CHECK(report["exit"] == 1);
  CHECK(report["status"] == "diverged");
  CHECK(mentions(report["divergence"]["message"], "too soon"));
}

TEST_CASE("A write strobe may power up undefined, but not turn so") {
  const Workbench bench;
  const std::string program = "movi r2, 1|stw r2, 0x400(r0)|add r2, r2, r2|end: br end";
  bench.replace("vhdl/queens.vhd", "= stw else '0'", "= stw else '0' when step = 5");
  auto report = bench.cosim(program, kQueensVhdl);
  CHECK(report["exit"] == 0);
  CHECK(mentions(report["out"], "CPI 5.00"));

  bench.replace("vhdl/queens.vhd", "= stw else", "= stw else 'X' when instruction = add else");
  report = bench.cosim(program, kQueensVhdl);
  CHECK(mentions(report["divergence"]["message"], "'mem_write' is undefined"));
  CHECK(report["divergence"]["line"] == 3);
}

TEST_CASE("A core that runs one word over and over has gone wrong, and is not stuck") {
  const Workbench bench;
  bench.replace("vhdl/queens.vhd", "RY <= PC_Temp", "RY <= PC");
  auto report = bench.cosim("call f|end: br end|f: ret", kQueensVhdl);
  CHECK(report["divergence"]["kind"] == "mismatch");
  CHECK(report["divergence"]["origin"]["line"] == 1);
}

TEST_CASE("The conformance table tries far addresses") {
  const Workbench bench;
  bench.replace("vhdl/queens.vhd", "IR(31 downto 6) &", "x\"0000\" & IR(15 downto 6) &");
  bench.replace("vhdl/queens.vhd", "std_logic_vector(RZ)",
                "std_logic_vector(RZ and x\"0000ffff\")");
  const auto report = bench.n2sim("fuzz --conformance --instructions call,br,ldw " + kQueensVhdl);
  CHECK(with_result(report, "fails") == "call ldw");
}

TEST_CASE("The conformance table tries a comparison that overflows") {
  const Workbench bench;
  bench.replace("vhdl/alu.vhd", "signed(a) < signed(b)", "signed(a) - signed(b) < 0");
  const auto report = bench.n2sim("fuzz --conformance --instructions cmplti,cmpgei " + kEpflVhdl);
  CHECK(with_result(report, "fails") == "cmplti");
}

TEST_CASE("A store that an unmarked bus leaves out is not mistaken for the next") {
  const Workbench bench;
  bench.replace("vhdl/epfl.vhd", "  write <= '1' when",
                "  write <= '0' when address = x\"0400\" else '1' when");
  auto report = bench.cosim("stw r0, 0x400(r0)|stw r0, 0x404(r0)|break", kEpflVhdl);
  CHECK(mentions(report["divergence"]["message"], "went on without doing so"));
}

}  // namespace
}  // namespace n2sim::test
