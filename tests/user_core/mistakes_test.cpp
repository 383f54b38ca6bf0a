// Mistakes that students make, planted in the example cores. Each must be caught, and blamed on the
// line that is marked with a star.
#include "tests/user_core/workbench.h"

namespace n2sim::test {
namespace {

struct Mistake : Change {
  std::string name;
  std::string program;
  std::string failing = "?";  // in the conformance table, if that is checked
};

// A wrong r3 passes through two sound instructions before the bus shows it.
const std::string kShow = "|addi r8, r3, 1|sub r9, r8, r0|stw r9, 0x400(r0)|end: br end";
const std::string kMinusOne = "ldw r2, 1f(r0)|br 2f|1: .word -1|2: movi r4, 4|";
const std::string kSkip = "|movi r3, 1|movi r3, 2|over: stw r2, 0x400(r0)|end: br end";

// clang-format off
const std::vector<Mistake> kQueensMistakes{
    {{"decoder.v", "{{16{imm16[15]}}, imm16}", "op == 6'h04 ? {16'd0, imm16} : {{16{imm16[15]}}, imm16}"},
     "addi does not extend the sign", "movi r2, 9|*addi r3, r2, -5" + kShow, "addi"},
    {{"decoder.v", "{op + 6'd2, 16'd0, imm16}", "{op + 6'd2, {16{imm16[15]}}, imm16}"},
     "logic extends the sign", kMinusOne + "*andi r3, r2, 0x8001" + kShow, "andi ori xori"},
    {{"decoder.v", "{op, 16'd0, imm16}", "{op, {16{imm16[15]}}, imm16}"},
     "unsigned comparisons extend the sign", "orhi r2, r0, 1|*cmpltui r3, r2, 0x9000" + kShow, "cmpltui cmpgeui"},
    {{"decoder.v", "{op - 6'h1e, imm16, 16'd0}", "{op - 6'h1e, 16'd0, imm16}"},
     "orhi does not shift", "*orhi r3, r0, 0x12|ori r3, r3, 0x34" + kShow},
    {{"decoder.v", "5'd31", "5'd30"},
     "call links in the wrong register", "movi ra, 0|*call f|end: br end|f: ret", "call"},
    {{"decoder.v", "ir[21:17]", "ir[26:22]"},
     "the result goes to register B", "movi r2, 1|movi r4, 2|movi r3, 0|*add r3, r2, r4" + kShow},
    {{"alu.v", "a - b", "b - a"},
     "sub is back to front", "movi r2, 9|movi r4, 2|*sub r3, r2, r4|add r3, r3, r3|stw r3, 0x400(r0)|break", "sub"},
    {{"alu.v", "~(a | b)", "~(a & b)"},
     "nor is nand", "movi r2, 9|movi r4, 3|*nor r3, r2, r4" + kShow, "nor"},
    {{"alu.v", "$signed(a) < $signed(b)", "a < b"},
     "blt is unsigned", kMinusOne + "*blt r2, r4, over" + kSkip, "blt cmplt cmplti"},
    {{"alu.v", "$signed(a) >= $signed(b)", "$signed(a) > $signed(b)"},
     "bge leaves out equality", "movi r2, 4|*bge r2, r2, over" + kSkip, "bge cmpge cmpgei"},
    {{"alu.v", "$signed(a) >>> amount", "$signed(a >> amount)"},
     "srai is logical", kMinusOne + "*srai r3, r2, 4" + kShow, "sra srai"},
    {{"alu.v", "b[4:0]", "{1'b0, b[3:0]}"},
     "shifts lose a bit of the amount", "movi r2, 1|*slli r3, r2, 16" + kShow},
    {{"alu.v", "a + b", "{a[31:16] + b[31:16], a[15:0] + b[15:0]}"},
     "no carry into the upper half", "ori r2, r0, 0xffff|movi r4, 1|*add r3, r2, r4" + kShow},
    {{"queens.v", "PC + immediate", "PC + immediate - 32'd4"},
     "a branch counts from its own address", "movi r2, 1|*br over" + kSkip},
    {{"queens.v", "is_branch && result[0]", "is_branch"},
     "every branch is taken", "movi r2, 1|*beq r2, r0, over" + kSkip},
    {{"queens.v", "{PC[31:28], IR[31:6], 2'b00}", "{6'd0, IR[31:6]}"},
     "call does not multiply by four", "nop|nop|*call f|end: br end|f: ret", "call jmpi"},
    {{"queens.v", "links ? PC_Temp : RZ", "links ? PC : RZ"},
     "call saves its target", "*call f|end: br end|f: nop|ret"},
    {{"queens.v", "T[3] && is_indirect", "1'b0"},
     "ret does nothing", "call f|end: br end|f: nop|*ret|nop", "callr ret jmp"},
    {{"queens.v", "IR[31:27] == 5'd0", "1'b0"},
     "r0 can be written", "movi r2, 8|*addi r0, r2, 1|addi r3, r0, 1|stw r3, 0x400(r2)|break"},
    {{"queens.v", "T[4] && is_store", "1'b0"},
     "stw never writes", "movi r2, 1|*stw r2, 0x400(r0)|stw r2, 0x404(r0)|end: br end", "stw"},
    {{"queens.v", "RM", "RA"},
     "stw stores register A", "movi r2, 1|movi r4, 0x400|*stw r2, 0(r4)|end: br end", "stw"},
    {{"queens.v", "T[4] && is_load", "T[4] && !is_store"},
     "all but stores read memory", "*movi r3, 0x300" + kShow},
    {{"queens.v", "T[4] && is_store", "(T[4] || T[5]) && is_store"},
     "stw writes twice", "movi r2, 1|*stw r2, 0x400(r0)|end: br end", "stw"},
    {{"queens.v", "T[4] && is_load", "T[4] && (is_load || is_store)"},
     "stw reads as well", "movi r2, 1|*stw r2, 0x400(r0)|end: br end", "stw"},
    {{"queens.v", "destination", "is_store ? IR[26:22] : destination"},
     "stw writes back", "movi r3, 1|nop|*stw r3, 0x404(r0)|nop|nop" + kShow},
};

const std::vector<Mistake> kEpflMistakes{
    {{"epfl.v", "is_break ? Stopped : Execute", "Execute"},
     "break does not stop", "movi r2, 1|stw r2, 0x400(r0)|*break|nop", "break"},
    {{"epfl.v", "is_load ? Keep : Fetch", "operation == 6'h1e ? Execute : is_load ? Keep : Fetch"},
     "xor never ends", "movi r2, 1|*xor r3, r2, r2" + kShow},
    {{"epfl.v", "state == Keep", "state == Execute && is_load"},
     "a load takes its data a cycle early", "*ldw r3, 1f(r0)" + kShow + "|1: .word 5", "ldw"},
    {{"epfl.v", "result[15:0]", "is_load ? a[15:0] : result[15:0]"},
     "a load leaves out its offset", "movi r2, 0x400|*ldw r3, 8(r2)" + kShow, "ldw"},
    {{"epfl.v", "(is_load || is_store)", "is_store"},
     "a load reads at the PC", "movi r2, 0x400|*ldw r3, 8(r2)" + kShow, "ldw"},
    {{"epfl.v", "pc + 16'd4", "pc + 16'd1"}, "the PC counts words", "*movi r3, 1" + kShow},
    {{"epfl.v", "state == Execute && is_store", "state == Execute && (is_store || is_branch)"},
     "a branch writes to memory", "movi r2, 1|*br over" + kSkip},
};

const std::vector<Mistake> kPipelineMistakes{
    {{"pipelined.v", "forward_b ? m_result : e_read_b", "e_read_b"},
     "no forwarding to operand B", "movi r2, 0|nop|nop|nop|movi r2, 5|*add r3, r0, r2" + kShow},
    {{"pipelined.v", "d_valid && e_valid && is_load", "1'b0"},
     "no wait for a load", "ldw r2, 1f(r0)|*addi r3, r2, 1" + kShow + "|1: .word 5"},
    {{"pipelined.v", "d_valid && !jumps", "d_valid"},
     "the word after a jump is run", "movi r2, 1|*br over" + kSkip},
    {{"pipelined.v", "m_valid && m_rd != 5'd0", "m_valid"},
     "r0 is forwarded", "addi r0, r0, 5|*addi r3, r0, 1" + kShow},
    {{"pipelined.v", "m_valid && m_store", "m_store"},
     "a cancelled store is made", "movi r2, 1|*br over|stw r2, 0x500(r0)|over: nop|nop|nop|end: br end"},
    {{"pipelined.v", "forward_b ? m_result : e_read_b", "forward_b && !is_store ? m_result : e_read_b"},
     "no forwarding to a store's data", "movi r2, 0|nop|nop|nop|movi r2, 5|*stw r2, 0x500(r0)|end: br end"},
    {{"pipelined.v", "forward_a ? m_result : e_read_a", "e_read_a"},
     "no forwarding to an address", "movi r2, 0x500|nop|nop|nop|movi r2, 0x600|*stw r0, 0(r2)|end: br end"},
    {{"pipelined.v", "m_load ? data_readdata_i : m_result", "m_load ? data_readdata_i[15:0] : m_result"},
     "half of a word is loaded", "*ldw r3, 1f(r0)" + kShow + "|1: .word -1"},
    {{"pipelined.v", "m_valid && !m_waits", "1'b0"},
     "nothing retires", "*movi r2, 40|1: stw r2, 0x400(r0)|subi r2, r2, 1|bne r2, r0, 1b|break"},
};
// clang-format on

void check_mistakes(const std::string& top, const std::vector<Mistake>& mistakes) {
  Workbench bench;
  bench.plant(top, mistakes);
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    const Mistake& mistake = mistakes[i];
    INFO(mistake.name);
    std::string program = mistake.program;
    const std::size_t star = program.find('*');
    const auto line = 1 + std::ranges::count(program.substr(0, star), '|');
    program.erase(star, 1);
    CHECK(bench.cosim(program, bench.variant(0))["exit"] == 0);

    auto report = bench.cosim(program, bench.variant(i + 1));
    CHECK(report["exit"] == 1);
    CHECK(report["divergence"]["origin"]["line"] == line);
    CHECK(mentions(report["err"], "program.s:" + std::to_string(line) + ":"));
    if (mistake.failing == "?") continue;

    // Of what the core has, less the loads and stores that differ only in their names.
    report = bench.n2sim(
        "fuzz --conformance --instructions "
        "call,callr,ret,jmpi,jmp,br,beq,bne,blt,bge,bltu,bgeu,add,"
        "addi,sub,and,andi,or,ori,orhi,xor,xori,nor,cmpeq,cmplt,cmplti,cmpge,cmpgei,cmpltui,"
        "cmpgeui,"
        "sll,srl,sra,srai,ldw,stw,break " +
        bench.variant(i + 1));
    CHECK(with_result(report, "fails") == mistake.failing);
    CHECK(report["exit"] == 1);
  }
}

TEST_CASE("Mistakes in a five-step core are traced to their instructions") {
  check_mistakes("queens", kQueensMistakes);
}

TEST_CASE("Mistakes in a core that does not mark its fetches are traced to their instructions") {
  check_mistakes("epfl", kEpflMistakes);
}

TEST_CASE("Mistakes in a pipeline are traced to their instructions") {
  check_mistakes("pipelined", kPipelineMistakes);
}

TEST_CASE("A pipeline that stores but retires nothing is said to hang") {
  Workbench bench;
  bench.plant("pipelined", kPipelineMistakes);
  auto report = bench.cosim("1: stw r0, 0x400(r0)|br 1b", bench.variant(kPipelineMistakes.size()));
  CHECK(report["divergence"]["kind"] == "hang");
}

TEST_CASE("A random program finds a mistake and is cut down to it") {
  Workbench bench;
  bench.plant("queens", kQueensMistakes);
  const std::string fuzz = "fuzz --programs 30 -j 1 --instructions addi,ldw,stw,br,add,sub,beq ";
  CHECK(bench.n2sim(fuzz + bench.variant(0))["exit"] == 0);

  auto report = bench.n2sim(fuzz + bench.variant(7));
  CHECK(report["exit"] == 1);
  CHECK(report["check"]["strength"] == 3);
  auto& failure = report["failures"][0];
  CHECK(failure["instructions"] <= 8);
  CHECK(mentions(failure["divergence"]["origin"]["instruction"], "sub "));
  CHECK(bench.run(failure["command"]).status == 1);
}

}  // namespace
}  // namespace n2sim::test
