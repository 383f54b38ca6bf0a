// Sound cores pass, whatever their habits; and what is not a core's fault is not blamed on it.
#include "tests/user_core/workbench.h"

namespace n2sim::test {
namespace {

const std::string kWordInstructions =
    " --instructions call,callr,ret,jmpi,jmp,br,beq,bne,blt,bge,bltu,bgeu,add,addi,sub,and,andi,"
    "andhi,or,ori,orhi,xor,xori,xorhi,nor,cmpeq,cmpeqi,cmpne,cmpnei,cmplt,cmplti,cmpge,cmpgei,"
    "cmpltu,"
    "cmpltui,cmpgeu,cmpgeui,sll,slli,srl,srli,sra,srai,rol,roli,ror,ldw,stw ";

TEST_CASE("The example cores pass a program, their conformance tables and random programs") {
  const Workbench bench;
  for (const std::string& core : {kQueens, kEpfl, kPipelined, kQueensVhdl, kEpflVhdl}) {
    const int strength = core == kPipelined ? 2 : 3;
    auto report = bench.n2sim("cosim sum.s " + core);
    CHECK(report["exit"] == 0);
    CHECK(report["registers"][2] == 100024);
    CHECK(report["instructions"] == 32);
    CHECK(report["check"]["strength"] == strength);
    CHECK(mentions(report["out"], "strength " + std::to_string(strength)));

    std::string options = core == kQueensVhdl
                              ? " --instructions addi,ldw,stw,br,add,sub,beq,bne,call,ret "
                              : kWordInstructions;
    options += core;
    report = bench.n2sim("fuzz --conformance" + options);
    CHECK(report["exit"] == 0);
    CHECK(with_result(report, "untested").empty());
    const bool slow = core == kQueensVhdl || core == kEpflVhdl;
    CHECK(bench.n2sim((slow ? "fuzz -j 1 --programs 3" : "fuzz -j 1 --programs 100") +
                      options)["exit"] == 0);
  }
}

TEST_CASE("The conformance table tells what a partly built core lacks") {
  const Workbench bench;
  auto report =
      bench.n2sim("fuzz --conformance --instructions addi,mul,ldb,add --save tried " + kEpflVhdl);
  CHECK(with_result(report, "passes") == "add addi");
  CHECK(with_result(report, "hangs") == "mul ldb");
  CHECK(report["exit"] == 1);
  CHECK(bench.n2sim("cosim tried/mul.s --no-checks " + kEpflVhdl)["divergence"]["kind"] == "hang");
  report = bench.n2sim("fuzz --conformance --instructions or,blt,br " + kQueensVhdl);
  CHECK(with_result(report, "fails") == "blt or");
}

TEST_CASE("Extra reads are allowed, and do not hide a wrong branch") {
  Workbench bench;
  const std::string strobe = "state == Fetch || (state == Execute && is_load)";
  bench.plant("epfl", std::vector<Change>{{"epfl.v", strobe, "1'b1"},
                                          {"epfl.v", strobe, "state != Decode && state != Stopped"},
                                          {"epfl.v", strobe, "1'b1"},
                                          {"epfl.v", strobe, "1'b1"}});
  bench.replace("verilog/epfl.v", "is_branch && result[0]",
                "is_branch && (result[0] || variant == 4) && variant != 3");
  for (const std::size_t habit : {1, 2}) {
    CHECK(bench.n2sim("cosim sum.s " + bench.variant(habit))["exit"] == 0);
    CHECK(bench.n2sim("fuzz -j 1 --programs 100" + kWordInstructions +
                      bench.variant(habit))["exit"] == 0);
  }
  auto report =
      bench.cosim("movi r2, 1|br over|nop|over: stw r2, 0x400(r0)|break", bench.variant(3));
  CHECK(report["divergence"]["line"] == 2);
  CHECK(bench.n2sim("cosim sum.s " + bench.variant(4))["divergence"]["instruction"] ==
        "bne r5, zero, next");
}

TEST_CASE("A pipeline can be checked by its buses alone, with wait states") {
  const Workbench bench;
  bench.write("buses.toml", R"(version = 1
    clock = "clk_i"
    reset = "rst_i"
    instruction = { address = "instr_address_o", read_data = "instr_readdata_i", wait = "instr_waitrequest_i" }
    [data]
    address = "data_address_o"
    read = "data_read_o"
    read_data = "data_readdata_i"
    write = "data_write_o"
    write_data = "data_writedata_o"
    wait = "data_waitrequest_i")");
  const std::string core = kPipelined + " --ports buses.toml";
  auto report = bench.n2sim("cosim sum.s --wait-states random " + core);
  CHECK(report["exit"] == 0);
  CHECK(report["check"]["strength"] == 3);
  CHECK(mentions(report["out"], "extra fetches"));
  CHECK(bench.n2sim("fuzz -j 1 --programs 100" + kWordInstructions + core)["exit"] == 0);
}

TEST_CASE("A core that does nothing, or stops early, never passes") {
  Workbench bench;
  bench.plant("queens", std::vector<Change>{
                            {"queens.v", "T[1] || (T[4] && is_load)", "1'b0"},
                            {"queens.v", "{T[4:1], T[5]}", "T[3] ? T : {T[4:1], T[5]}"},
                            {"queens.v", "{T[4:1], T[5]}", "is_branch ? 5'd0 : {T[4:1], T[5]}"}});
  bench.replace("verilog/queens.v", "endmodule",
                "always @(posedge clk) if (variant == 4 && is_branch) $finish;\nendmodule");
  for (const std::size_t variant : {1, 2, 3, 4}) {
    auto report = bench.cosim("movi r2, 1|stw r2, 0x400(r0)|end: br end", bench.variant(variant));
    CHECK(report["exit"] == 1);
    CHECK(report["status"] == "diverged");
    CHECK(report["divergence"]["kind"] == (variant == 4 ? "stopped" : "hang"));
  }
  CHECK(with_result(bench.n2sim("fuzz --conformance " + bench.variant(1)), "passes").empty());
}

TEST_CASE("A register that was never written is unknown") {
  const Workbench bench;
  for (const std::string& core :
       {kQueens + " --random-state", kQueensVhdl, kPipelined + " --random-state"}) {
    auto report = bench.cosim(
        "movi sp, 0x1000|stw ra, -4(sp)|addi r3, r7, 1|stw r3, 0x400(r0)|ldw ra, -4(sp)|ret", core);
    CHECK(report["exit"] == 0);
    CHECK(report["ending"] == "return");
    CHECK(mentions(report["err"], "went unchecked"));

    report = bench.cosim("subi sp, sp, 4|stw r0, 0(sp)|break", core + " --board de0");
    CHECK(report["exit"] == 3);
    CHECK(report["findings"][0]["kind"] == "unknown-register");
  }
  for (const std::string& core : {kQueens, kPipelined}) {
    for (const char* state : {"", " --random-state"})
      CHECK(bench.cosim("beq r5, r6, 1f|nop|1: stw r0, 0x400(r0)|break", core + state)["exit"] ==
            0);
  }
}

TEST_CASE("A core boots at 0, reads devices, and has its requests served") {
  const Workbench bench;
  bench.write("input.toml", "version = 1\n[[event]]\ncycle = 0\nswitches = 37\n");
  const std::string program =
      "first: ret|.org 0x9000|_start: call first|movia r2, 0xff200040|ldw r5, 0(r2)|"
      "stw r5, 0x400(r0)|movi r4, 0|break 1";
  for (const std::string& core : {kQueens, kPipelined}) {
    auto report = bench.cosim(program, core + " --input input.toml");
    CHECK(report["exit_code"] == 37);
    CHECK(report["instructions"] == 8);
  }
}

TEST_CASE("An interrupt must be allowed, and must be taken") {
  Workbench bench;
  const std::string file = "verilog/epfl.v";
  bench.plant("epfl", std::vector<Change>{});
  bench.replace(file, "input  wire        clk,", "input wire clk, input wire [31:0] irq,");
  bench.replace(file, "  always @(posedge clk or", R"(
    reg enabled = 0;
    wire is_eret = ir[5:0] == 6'h3a && ir[16:11] == 6'h01;
    wire sets_status = ir[5:0] == 6'h3a && ir[16:6] == {6'h2e, 5'd0};
    wire interrupted = state == Decode && irq != 0 && (variant == 1 || enabled) && variant != 2;
    always @(posedge clk) begin
      if (state == Execute && (is_eret || sets_status)) enabled <= is_eret || a[0];
      if (interrupted) enabled <= 0;
    end
    always @(posedge clk or)");
  bench.replace(file, "      endcase", "endcase if (interrupted) {state, pc} <= {Fetch, 16'd4};");
  bench.replace(file, "if (is_indirect)", "if (is_indirect || is_eret)");
  bench.replace(file, "    if (state == Keep)",
                "if (interrupted) registers[29] <= {16'd0, pc}; if (state == Keep)");
  const std::string program =
      "_start: br main|.org 4|stw r0, 0x2034(r0)|stw ea, 0x1000(r0)|addi r3, r3, 1|subi ea, ea, "
      "4|eret|"
      "main: movi r3, 0|movi r2, 4|wrctl ienable, r2|movi r2, enabled|wrctl status, r2|"
      "1: stw r3, 0x1004(r0)|beq r3, r0, 1b|break";
  bench.write("input.toml", "version = 1\n[[event]]\ncycle = 200\ntap = 0\nhold = 3\n");
  const auto run = [&](std::size_t variant, const std::string& enabled = "1") {
    return bench.cosim(".equ enabled, " + enabled + "|" + program,
                       bench.variant(variant) + " --input input.toml --no-checks");
  };
  CHECK(run(0)["exit"] == 0);
  CHECK(
      mentions(run(1, "0")["divergence"]["message"], "no interrupt was both pending and enabled"));
  CHECK(run(2)["divergence"]["signal"] == "interrupt");
}

TEST_CASE("The waveform has the core's own signals") {
  const Workbench bench;
  bench.replace("vhdl/queens.vhd", "RA - RB", "RB - RA");
  auto report = bench.cosim("movi r2, 9|sub r3, r2, r0|stw r3, 0x400(r0)|break",
                            kQueensVhdl + " --wave w.vcd");
  CHECK(report["divergence"]["origin"]["line"] == 2);
  CHECK(report["divergence"]["model"] == 9);
  CHECK(report["divergence"]["rtl"] == 0xfffffff7);
  for (const char* part : {"pc_temp", "mismatch", "b11111111111111111111111111110111"})
    CHECK(mentions(bench.read("w.vcd"), part));
  CHECK(mentions(bench.read("w.gtkw"), "internals.queens.rz[31:0]"));
}

TEST_CASE("Ctrl-C still leaves the report and the waveform of a user's core") {
  const Workbench bench;
  bench.write("endless.s", "movi r2, 0x2010\nmovi r3, 'x'\nstw r3, 4(r2)\n1: nop\nbr 1b\n");
  const Outcome outcome = bench.run(
      "n2sim cosim endless.s --max-cycles 0 --wave w.vcd --json r.json " + kEpflVhdl +
      " >printed & until test -s printed || ! kill -0 $!; do sleep 0.05; done; kill $!; wait $!");
  CHECK(outcome.status == 130);
  CHECK(nlohmann::json::parse(bench.read("r.json"))["status"] == "interrupted");
  CHECK(mentions(bench.read("w.vcd"), "operand"));
}

TEST_CASE("An edited copy of our RTL is checked in every cycle, or by what it has left") {
  const Workbench bench;
  copy(N2SIM_SOURCE_DIR "/rtl", bench.path() / "rtl", std::filesystem::copy_options::recursive);
  bench.replace("rtl/common/alu.sv", "a_i ^ b_i", "a_i | b_i");
  auto report = bench.n2sim("cosim sum.s --rtl rtl --wait-states random");
  CHECK(report["exit"] == 0);
  CHECK(report["check"]["strength"] == 1);
  const std::string program = "movi r2, 3|xor r3, r2, r2|break";
  report = bench.cosim(program, "--rtl rtl");
  CHECK(report["divergence"]["signal"] == "RZ");
  CHECK(report["divergence"]["line"] == 2);

  bench.write("port.toml", "version = 1\npreset = 'n2sim'\n");
  report = bench.cosim(program, "--rtl rtl --ports port.toml");
  CHECK(report["check"]["strength"] == 2);
  CHECK(report["divergence"]["signal"] == "retire_rd_value");
  CHECK(bench.n2sim("fuzz -j 1 --programs 40 --instructions "
                    "addi,ldw,sth,ldb,div,trap,eret,rdctl,wrctl,beq,br --rtl rtl --ports port.toml")
            ["exit"] == 0);
}

}  // namespace
}  // namespace n2sim::test
