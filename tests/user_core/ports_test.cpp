// Port maps, and what is said when they do not fit the core.
#include "tests/user_core/workbench.h"

namespace n2sim::test {
namespace {

TEST_CASE("A single-cycle core is given its instruction before it is asked for its data") {
  const Workbench bench;
  bench.write("verilog/single.v", R"(
    module single(input clk, rst, output [13:0] pc_o, input [31:0] ir, din, output [31:0] result, b, output we_n);
      reg [31:0] pc, r[0:31];
      wire [31:0] imm, a = ir[31:27] == 0 ? 0 : r[ir[31:27]];
      wire [5:0] operation;
      wire [4:0] rd;
      wire uses_b, load, store, branch, absolute, indirect, stop, links;
      decoder u(ir, operation, imm, uses_b, rd, load, store, branch, absolute, indirect, stop, links);
      alu v(operation, a, uses_b ? b : imm, result);
      assign b = ir[26:22] == 0 ? 0 : r[ir[26:22]], pc_o = pc[15:2], we_n = !store;
      always @(posedge clk) begin
        r[rd] <= load ? din : links ? pc + 4 : result;
        pc <= rst ? 0 : branch && result[0] ? pc + 4 + imm : absolute ? ir >> 6 << 2 : indirect ? a : pc + 4;
      end
    endmodule)");
  bench.write("single.toml", R"(version = 1
    clock = "clk"
    reset = "rst"
    instruction = { address = "pc_o", word_addresses = true, read_data = "ir" }
    data = { address = "result", read_data = "din", write = "!we_n", write_data = "b" })");
  CHECK(bench.n2sim(
            "fuzz -j 1 --programs 20 --rtl verilog --top single --ports single.toml")["exit"] == 0);
}

TEST_CASE("Mistakes in ports and port maps are named") {
  const Workbench bench;
  const auto errors = [&](const std::string& map) {
    bench.write("map.toml", map);
    auto report = bench.n2sim("cosim sum.s --rtl verilog --top queens --ports map.toml");
    CHECK(report["exit"] == 2);
    return report["err"];
  };
  const std::string head = "version = 1\npreset = 'queens'\n";
  CHECK(mentions(errors("clock = 'clk'"), "version = 1"));
  CHECK(mentions(errors("version = 2"), "map.toml:1:11: error"));
  CHECK(mentions(errors(head + "clok = 'clk'"), "map.toml:3:8: error: 'clok' means nothing"));
  CHECK(mentions(errors(head + "[bus]\nlatency = 9"), "map.toml:4:11: error"));
  CHECK(mentions(errors(head + "[data]\nlatency = 1"), "either one [bus]"));
  CHECK(
      mentions(errors("version = 1\nclock = 'clk'\nreset = 'x'\n[bus]"), "[bus] needs 'address'"));
  CHECK(
      mentions(errors(head + "clock = 'clock'"), "map.toml:3: error: queens has no port 'clock'"));
  CHECK(mentions(errors(head + "bus.write = 'mem_data_out'"), "'mem_data_out' has 32 bits"));
  CHECK(mentions(errors(head + "bus.read = 'reset_n'"), "'reset_n' must be an output"));
  CHECK(mentions(bench.n2sim("cosim sum.s --rtl verilog --top queens --ports epfl")["err"],
                 "no port 'rddata'"));

  for (const char* options :
       {"--top queens", "--rtl verilog --top queens --ports queen",
        "--rtl verilog --top queens --wait-states 1", "--rtl verilog --top queens --html page.html",
        "--rtl verilog --top queens --trace=verilog/alu.v"}) {
    CHECK(bench.n2sim(std::string("cosim sum.s ") + options)["exit"] == 2);
  }
  bench.write("map.toml", "\xef\xbb\xbfversion = 1\r\npreset = 'queens'\r\n");
  CHECK(bench.n2sim("cosim sum.s --rtl verilog --top queens --ports map.toml")["exit"] == 0);
  CHECK(bench.n2sim("cosim sum.s --rtl verilog --top queens")["check"]["ports"] == "queens");
}

TEST_CASE("A wrong latency or reset in a port map is found by trial") {
  const Workbench bench;
  const auto errors = [&](const std::string& change) {
    bench.write("map.toml", "version = 1\npreset = 'epfl'\n" + change);
    auto report = bench.n2sim("cosim sum.s --rtl vhdl --top epfl --ports map.toml");
    CHECK(report["exit"] == 1);
    return report["err"];
  };
  CHECK(mentions(errors("bus.latency = 0"), "does start if the port map has latency = 1"));
  CHECK(mentions(errors("reset = 'reset_n'"), "has reset = \"!reset_n\""));
  CHECK(!mentions(bench.cosim("movi r2, 1|mul r2, r2, r2|break", kEpflVhdl)["err"], "port map"));

  auto report = bench.n2sim("cosim sum.s --rtl vhdl/alu.vhd");
  CHECK(report["exit"] == 2);
  CHECK(mentions(report["err"], "fit no preset"));
}

}  // namespace
}  // namespace n2sim::test
