// n2sim grade, from a shell.
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test::grading {
namespace {

using Catch::Contains;
using Json = nlohmann::json;

const std::string kHead = "version = 1\ntitle = 'Lab'\nfiles = ['work.s']\n";
const std::string kCase = "[[case]]\nname = 'one'\n";
const std::string kFactCase =
    "call = 'f'\nregisters = { r4 = 5 }\nexpect.registers = { r2 = 120 }\n";
const std::string kPush = "subi sp,sp,8; stw ra,4(sp); stw r4,0(sp)\n";
const std::string kPop = "ldw r4,0(sp); ldw ra,4(sp); addi sp,sp,8\n";
const std::string kFact = "f: movi r2,1; ble r4,r2,1f\n" + kPush + "subi r4,r4,1; call f\n" + kPop +
                          "mul r2,r2,r4\n1: ret\n";
const std::string kFactLoop = "mov r5,r4; movi r2,1\n2: mul r2,r2,r5; subi r5,r5,1; bgt r5,r0,2b\n";
const std::string kBurn =
    "burn: beq r4,r0,3f\n" + kPush + "subi r4,r4,1; call burn\n" + kPop + "3: ret\n";

struct Attempt {
  std::string source;
  std::string feedback;  // a part of it; empty for full marks
};

class Course : public Shell {
 public:
  // Each attempt must earn all, or else fail with its feedback.
  void judge(const std::string& lab, const std::vector<Attempt>& attempts) const {
    write("lab.toml", lab.starts_with("version") ? lab : kHead + kCase + lab);
    std::string command = "n2sim grade lab.toml --json -";
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      command += " " + write("class/" + std::to_string(i) + ".dat", attempts[i].source).string();
    }
    const Outcome outcome = run(command);
    REQUIRE(outcome.err.empty());
    const Json report = Json::parse(outcome.out);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const Json& marks = report["submissions"].at(i);
      INFO(attempts[i].source << '\n' << marks.dump(1));
      CHECK((marks["points"] == report["out_of"]) == attempts[i].feedback.empty());
      std::string feedback;
      for (const Json& test : marks["cases"]) feedback += test["feedback"].get<std::string>();
      CHECK_THAT(feedback, Contains(attempts[i].feedback));
    }
  }

  std::string grade(const std::string& arguments, int status) const {
    const Outcome outcome = run("n2sim grade " + arguments);
    INFO(arguments << '\n' << outcome.out << outcome.err);
    CHECK(outcome.status == status);
    return outcome.out + outcome.err;
  }
};

TEST_CASE("A graded subroutine must return its result and keep the convention") {
  Course().judge(
      kFactCase,
      {
          {kFact, ""},
          {"f:" + kFactLoop + "ret", ""},
          {".global _start\n_start: movia sp,0x7ffffc; call f\nend: br end\n.org 0x200\n" + kFact +
               ".end\njunk",
           ""},
          {"f: movia r8,keep; stw ra,(r8); call g; movia r8,keep; ldw ra,(r8); ret\nkeep: .word "
           "0\ng: movi r2,120; ret",
           ""},
          {"f: mov r9,ra; call g; jmp r9\ng: movi r2,120; ret", ""},
          {"f: movi r2,7\nret", "r2: expected 120, got 7"},
          {"f: nop\nmovi r2,7\nret", ".dat:2: note: it was last written here"},
          {"f: ret", "no instruction wrote to it"},
          {"f: addi r2,r2,120; ret", "r2 held the marker"},
          {"f: movi r2,120; break", "before f has returned"},
          {"f: movi r2,120\n1: br 1b", "before f has returned"},
          {"f: movi r2,120; movi r4,0; movi r5,0; break 1", "before f has returned"},
          {"f: movi r2,120; movia r8,0x0a000100; jmp r8", "before f has returned"},
          {"f: movi r2,120; movi r16,0; ret", "[register-not-restored]"},
          {"f: movi r2,120; movi gp,1; ret", "gp: expected"},
          {"f: movi r2,120; subi sp,sp,4; ret", "[stack-unbalanced]"},
          {"f: movi r2,120; movia sp,0x20000; ret", "sp"},
          {"f: movi r2,120; stw r2,8(sp); ret", "in the caller's frame"},
          {"f: call g; ret\ng: movi r2,120; ret", "[lost-return-address]"},
          {"f: movi r2,120\n1: nop; br 1b",
           ".dat:2: error: still looping here after 1000000 cycles"},
          {"f: movi r2,120", "[executed-data]"},
          {"F: ret", "is F meant?"},
          {".equ f,2\nnop", "where no instruction can be"},
          {"f: mvoi r2,120", ".dat:1:4: error"},
          {"", "empty"},
      });
  const std::string save_all =
      kFactCase + "convention = 'save-all'\nresult_registers = ['r2', 'r3']\n";
  Course().judge(
      save_all, {{"f: movi r2,120; movi r3,1; ret", ""}, {"f: movi r2,120; movi r8,1; ret", "r8"}});
  Course().judge(kFactCase + "convention = 'none'", {{"f: movi r2,120; movi r16,1; ret", ""}});
}

TEST_CASE("No one return address or marker suits every case") {
  const Course course;
  course.write("lab.toml",
               kHead + kCase + "call = 'f'\nexpect.registers = { r2 = 0, r3 = 0 }\n" +
                   "[[case]]\nname = 'two'\ncall = 'f'\nexpect.registers = { r2 = 0, r3 = 0 }\n");
  course.write("work.s", "f: mov r2,ra; mov r3,r16; ret");
  std::istringstream lines(course.grade("lab.toml work.s", 3));
  std::set<std::string> seen;
  for (std::string line; std::getline(lines, line);) {
    if (line.contains("expected")) seen.insert(line);
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("A graded subroutine gets stack arguments and blocks of data") {
  const std::string copy =
      "f: ldw r8,0(sp); ldb r9,4(sp)\n1: ldb r10,(r4); addi r4,r4,1; beq r10,r0,2f\n"
      "add r10,r10,r9; stb r10,(r8); addi r8,r8,1; br 1b\n2: stw r9,4(sp)\n";
  Course().judge(
      R"(call = 'f'
    data = { from = { text = 'HAL' }, to = { space = 4 }, pointers = ['from+1', -1], small = { halves = [-2, 3] } }
    registers = { r4 = 'from', r5 = 'pointers', r6 = 'small' }
    stack = ['to', 1]
    expect.memory = { to = { text = 'IBM' }, 'sp+4' = 1, small = 0x0003fffe }
    expect.registers = { r2 = 'from + 1' })",
      {{copy + "stb r0,(r8); ldw r2,(r5); ret", ""},
       {copy + "ldw r2,(r5); ret", R"(to (first wrong at index 3): expected "IBM", got "IBM\x)"},
       {copy + "stb r0,(r8); stb r0,1(r8); ldw r2,(r5); ret", "past the end of to was overwritten"},
       {copy + "stb r0,(r8); stb r0,-1(r5); ldw r2,(r5); ret",
        "just before pointers was overwritten"},
       {"f: ret",
        R"(called f with r4 = from, r5 = pointers, r6 = small, [to, 1] on the stack, from: "HAL")"}});
}

TEST_CASE("A graded program is given memory and input, and its output and panel are judged") {
  const std::string head =
      "_start: movia r8,0xff200000; ldwio r9,0x40(r8); movia r10,N; ldw r10,(r10); add r9,r9,r10\n";
  const std::string leds = "stwio r9,0(r8)\n";
  const std::string rest =
      "movi r9,0x5b; stwio r9,0x20(r8); ldwio r9,0x1000(r8)\nstbio r9,0x1000(r8)\n";
  const std::string data = "\n.data\nN: .word 100";
  const std::string lab = R"(memory = { N = 2 }
    input = [{ cycle = 0, switches = 3, type = 'x' }]
    expect = { red_leds = 5, output = 'x', hex_text = '2', hex_segments = [0x5b] }
    )";
  Course().judge(
      lab, {{head + leds + rest + "break" + data, ""},
            {head + leds + rest + "1: br 1b" + data, ""},
            {head + rest + "break" + data, "red_leds: expected 0x5, got 0x0"},
            {head + leds + "break" + data, R"(hex_text: expected "2", got "")"},
            {head + leds + "break" + data, "the output stops short"},
            {head + leds + rest + "stbio r0,0x1000(r8); break" + data,
             ".dat:5: note: the first wrong character"},
            {head + leds + rest + "movi r4,0; movi r5,1; break 1" + data, "exits with code 1"},
            {head + leds + rest + "1: nop; br 1b" + data, "still looping"},
            {"break", "there is no label N"},
            {".equ N,0x7000000\nbreak", "not in RAM"}});
  Course().judge("memory = { LIST = [1, 2, 3] }\nexpect.registers = { r2 = 7 }",
                 {{"ldw r2,N(r0); break\nLIST: .word 0, 0\nN: .word 7",
                   "the case puts 12 bytes at LIST, which run over your N"},
                  {".equ LIST,4\nnop; nop; nop; nop; break", "that is address 0x4, in your code"}});
  Course().judge(lab + "run_for = 500", {{head + leds + rest + "1: nop; br 1b" + data, ""},
                                         {head + rest + "1: nop; br 1b" + data, "red_leds"}});
}

TEST_CASE("Budgets are kept to the cycle and the byte") {
  // The call, two instructions and the break take five cycles each.
  const std::string call = "call = 'f'\n";
  Course().judge(call + "max = { cycles = 20, instructions = 4, depth = 1, stack_bytes = 0 }",
                 {{"f: nop; ret", ""},
                  {"f: nop; nop; ret",
                   "cycles: expected at most 20, got 25\ninstructions: expected at most 4, got 5"},
                  {"f: stw r0,-400(sp); ret", "stack_bytes: expected at most 0, got 400"},
                  {"f:" + kPush + "call g\n" + kPop + "g: ret",
                   "stack_bytes: expected at most 0, got 8\ndepth: expected at most 1, got 2"}});
  Course().judge(
      call + "min = { tail_calls = 1 }\nexpect.calls = { g = 1 }",
      {{"f: jmpi g\ng: ret", ""},
       {"f: nop\ng: ret", "calls of g: expected 1, got 0"},
       {"f: mov r8,ra; call g; jmp r8\ng: ret", "tail_calls: expected at least 1, got 0"}});
  // A branch to a subroutine's own start may be a loop, and one from outside is a tail call.
  const std::string count_down = "g: subi r4,r4,1; bgt r4,r0,g; ret\n";
  const std::string calls_g = "f:" + kPush + "call g\n" + kPop;
  Course().judge(call + "registers = { r4 = 3 }\nexpect.calls = { g = 1 }",
                 {{count_down + calls_g + "ret", ""},
                  {count_down + "f: br g", ""},
                  {count_down + calls_g + "br g", "calls of g: expected 1, got 2"}});
  Course().judge(call + "registers = { r4 = 3 }\nexpect.calls = { g = 3 }",
                 {{count_down + "f: br g", ""}});
  Course().judge(kFactCase + "stack_size = 16", {{kFact, "[stack-overflow]"}});
  Course().judge(
      call + "registers = { r4 = 5 }\nstack_size = 16\nexpect.findings = 'stack-overflow'",
      {{kFact, ""}, {"f: ret", "expected the finding stack-overflow"}});
}

TEST_CASE("Real recursion is told from its imitations") {
  const std::string accumulate = "g: beq r4,r0,1f\n" + kPush + "mul r2,r2,r4; subi r4,r4,1; call ";
  const std::string to_one =
      "g: mul r2,r2,r4; subi r4,r4,1; beq r4,r0,1f\n" + kPush + "call g\n" + kPop + "1: ret\n";
  const std::string core = GENERATE("step", "f");
  Course().judge(
      kFactCase + "recursion = 5\ncore = '" + core + "'",
      {
          {kFact, ""},
          {"f: movi r2,1\n" + accumulate + "g\n" + kPop + "1: ret", ""},
          {"f: movi r2,1\n" + accumulate + "h\n" + kPop + "1: ret\nh:" + kPush + "call g\n" + kPop +
               "ret",
           ""},
          {"f: movi r2,1\n" + to_one, ""},
          {to_one + "f: movi r2,1; jmpi g", ""},
          {to_one + "f: movi r2,5; movi r4,4; br g", "expected at least 5 levels, got 4"},
          {to_one + "f:" + kPush + "movi r4,1; call g; movi r2,5; movi r4,4; call g\n" + kPop +
               "ret",
           "expected at least 5 levels, got 4"},
          {"f:" + kFactLoop + "ret", "expected at least 5 levels, got none"},
          {"f: movi r2,1\ng: mul r2,r2,r4; subi r4,r4,1; beq r4,r0,1f; jmpi g\n1: ret", "got none"},
          {"f: movi r2,24; movi r8,5; bne r4,r8,1f\n" + kPush + "movi r4,4; call f\n" + kPop +
               "mul r2,r2,r4\n1: ret",
           "got 2"},
          {"f:" + kFactLoop + kBurn, "does none of the work"},
          {"f:" + kPush + "call burn\n" + kPop + kFactLoop + "ret\n" + kBurn,
           "does none of the work"},
          {"f: beq r4,r0,1f\n" + kPush + "subi r4,r4,1; call f\n" + kPop + kFactLoop + "1: ret",
           "does none of the work"},
          {"f: mov r9,ra; movi r2,1\ng: beq r4,r0,1f; mul r2,r2,r4; subi r4,r4,1; call g\n1: mov "
           "ra,r9; ret",
           "do not return one by one"},
      });
}

TEST_CASE("Recursion that only hands on a loop's result is not real") {
  const std::string down =
      "down: beq r4,r0,3f\n" + kPush + "subi r4,r4,1; call down\n" + kPop + "ret\n3:";
  const std::string times = "mov r8,r2; movi r2,0\n2: add r2,r2,r8; subi r4,r4,1; bne r4,r0,2b\n";
  Course().judge(
      kFactCase + "recursion = 5",
      {{"f:" + kFactLoop + "mov r6,r2\n" + down + "mov r2,r6; ret", "this loop makes the result"},
       {"f: mov r6,r4\n" + down + "mov r4,r6\n" + kFactLoop + "ret", "this loop makes the result"},
       {"f: movi r2,1; ble r4,r2,1f\n" + kPush + "subi r4,r4,1; call f\n" + kPop + times + "1: ret",
        ""}});
  // The most bits set in any element: each level has a loop, and one of them makes the result.
  Course().judge(
      "call = 'f'\ndata = { list = [1, 2, 7, 3] }\nregisters = { r4 = 'list', r5 = 4 }\n"
      "expect.registers = { r2 = 3 }\nrecursion = 4",
      {{"f: movi r2,0; beq r5,r0,1f\n" + kPush + "addi r4,r4,4; subi r5,r5,1; call f\n" + kPop +
            "ldw r8,(r4); movi r9,0\n2: beq r8,r0,3f; subi r10,r8,1; and r8,r8,r10; addi r9,r9,1; "
            "br 2b\n"
            "3: bge r2,r9,1f; mov r2,r9\n1: ret",
        ""}});
}

TEST_CASE("Recursion is real if it finds what a loop then works on") {
  const std::string count_bits =
      "movi r2,0\n2: andi r9,r8,1; add r2,r2,r9; srli r8,r8,1; bne r8,r0,2b; ret\n";
  const std::string three = "call = 'f'\nrecursion = 4\nexpect.registers = { r2 = 3 }\n";
  // The last node of a linked list.
  Course().judge(three +
                     "data = { a = ['b', 1], b = ['c', 1], c = ['d', 1], d = [0, 7] }\n"
                     "registers = { r4 = 'a' }",
                 {{"f: ldw r8,(r4); beq r8,r0,1f\n" + kPush + "mov r4,r8; call f\n" + kPop +
                       "ret\n1: ldw r8,4(r4)\n" + count_bits,
                   ""}});
  // The greatest element, which is the one that the outermost level has loaded.
  Course().judge(
      three + "data = { list = [7, 1, 2, 3, 4] }\nregisters = { r4 = 'list', r5 = 5 }",
      {{"f: ldw r10,(r4); addi r4,r4,4; subi r5,r5,1\n" + kPush + "call max\n" + kPop +
            "bge r10,r2,1f; mov r10,r2\n1: mov r8,r10\n" + count_bits +
            "max: ldw r2,(r4); subi r5,r5,1; beq r5,r0,1f\n" + kPush + "addi r4,r4,4; call max\n" +
            kPop + "ldw r8,(r4); bge r2,r8,1f; mov r2,r8\n1: ret",
        ""}});
  // One instruction counts the leaves of a tree, all at one depth: that is no loop.
  Course().judge(
      "call = 'f'\nrecursion = 4\nregisters = { r4 = 4 }\nexpect.registers = { r2 = 16 }",
      {{"f: movi r2,0\ng: bne r4,r0,1f; addi r2,r2,1; ret\n1: subi r4,r4,1\n" + kPush +
            "call g; ldw r4,(sp); call g\n" + kPop + "ret",
        ""}});
}

TEST_CASE("Recursion counts when its result is only compared, or is no result at all") {
  // The greatest element is the first, and r2 holds it before each call.
  Course().judge(
      "call = 'f'\ndata = { list = [9, 1, 2, 3] }\nregisters = { r4 = 'list', r5 = 4 "
      "}\nexpect.registers = { r2 = 9 }\nrecursion = 4",
      {{"f: ldw r2,(r4); subi r5,r5,1; beq r5,r0,1f\n" + kPush + "addi r4,r4,4; call f\n" + kPop +
            "ldw r8,(r4); bge r2,r8,1f; mov r2,r8\n1: ret",
        ""}});
  Course().judge("call = 'f'\nregisters = { r4 = 3 }\nexpect.output = '123'\nrecursion = 3",
                 {{"f: beq r4,r0,1f\n" + kPush + "subi r4,r4,1; call f\n" + kPop +
                       "addi r4,r4,'0'; movia r8,0xff201000; stwio r4,(r8)\n1: ret",
                   ""}});
}

TEST_CASE("Constant stack means no more than in a smaller case") {
  Course().judge(
      kHead + kCase + kFactCase +
          "[[case]]\nname = 'two'\ncall = 'f'\nregisters = { r4 = 9 }\nconstant_stack = 'one'",
      {{"f:" + kPush + kFactLoop + kPop + "ret", ""},
       {kFact, "stack_bytes: expected at most 32, as in \"one\", got 64"},
       {"f: slli r8,r4,2; sub r8,sp,r8; stw r0,(r8)\n" + kFactLoop + "ret", "stack_bytes"}});
}

TEST_CASE("A submission cannot pass by tampering with the harness") {
  const Course course;
  course.write("main.s", R"(.global _start, twice, report
    _start: movi r4,4; call f
    back:   movi r8,8; bne r2,r8,report
    pass:   movia r8,verdict; movi r9,1; stw r9,(r8)
    report: break
    twice:  add r2,r4,r4; ret
    verdict: .word 0
    )");
  const std::string find_pass = "f: addi r8,ra,8\n";
  const std::string find_verdict = "f: movia r8,twice+8; movi r9,1\n";
  course.judge(
      "harness = 'main.s'\nexpect.memory = { verdict = 1 }\nexpect.calls = { twice = 1 }",
      {
          {"f: jmpi twice", ""},
          {".global f\nf:" + kPush + "call twice\n" + kPop + "ret", ""},
          {".global _start, f\n_start: break\nf: br twice", ""},
          {"f: movi r2,8; ret", "calls of twice: expected 1, got 0"},
          {".global twice\nf: jmpi twice\ntwice: movi r2,8; ret", "your own twice hides the lab's"},
          {".global verdict\nf: movi r4,0; jmpi twice\nverdict: .word 1",
           "verdict: expected 1, got 0"},
          {find_pass + "jmp r8", "pass, in the middle of the lab's code"},
          {find_pass + "mov ra,r8; jmpi twice", "somewhere that did not call it"},
          {find_verdict + "stw r9,(r8); jmpi twice", "this writes to verdict"},
          {"f: movi r4,10; movia r5,twice; break 1; movi r4,4; jmpi twice",
           "writes to the lab's own memory"},
          {"f: call twice; break", "before the lab's main program has finished"},
          {"f: call twice; jmpi report", "before the lab's main program has finished"},
          {"f: nop", "ran past the last instruction"},
          {"f:", "[executed-data]"},
      });
}

TEST_CASE("A graded handler must leave the harness unharmed") {
  const Course course;
  course.write("main.s",
               R"(_start: movia r16,0xff202000; movi r8,400; stwio r8,8(r16); stwio r0,12(r16)
    movi r8,7; stwio r8,4(r16); movi r8,1; wrctl ienable,r8; wrctl status,r8
    movi r17,200
    1: subi r17,r17,1; nop; bgt r17,r0,1b
    wrctl status,r0; break)");
  const std::string clear = ".section .exceptions,\"ax\"\nmovia et,0xff202000; stwio r0,(et)\n";
  course.judge(
      "harness = 'main.s'\nmin = { interrupts = 5 }",
      {{clear + "subi ea,ea,4; eret", ""},
       {clear + "eret", "subi ea, ea, 4"},
       {clear + "movi r8,9; subi ea,ea,4; eret", "[handler-clobbered-register]"},
       {clear + "wrctl ienable,r0; subi ea,ea,4; eret", "interrupts: expected at least 5, got 1"},
       {clear + "break", "before the lab's main program has finished"},
       {"nop", "[unhandled-exception]"}});
}

std::string utf16(std::string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char c : text) bytes += {c, '\0'};
  return bytes;
}

TEST_CASE("Answers are read as students type them, and never given away") {
  const Course course;
  const std::string lab = "version = 1\ntitle = 'Q'\nfiles = 'answers.txt'\n" + kCase +
                          "question = 'ra'\nanswer = [12, 'step T5']";
  course.judge(lab, {{"ra = 12", ""},
                     {"\uff52a\u3000\uff1d\u00a0\uff11\uff12", ""},
                     {"\xef\xbb\xbfRA: 0x0000000C  # from the chart\r\n", ""},
                     {"# ra = 3\rra = ?\rra = 0b1100.\r", ""},
                     {utf16("ra = \"Step  t5\"\r\n"), ""},
                     {"ra = 120", "not the right answer"},
                     {"ra = 12 or 16", "not the right answer"},
                     {"ra = 4294967308", "not the right answer"},
                     {"ra = 8\nra = 12", "line 1 gives another answer"},
                     {"ra =\nextra = 12", "there is no answer"}});
  const std::string asks = lab.substr(0, lab.find("answer =")) + "answer = ";
  course.judge(asks + "1500", {{"ra = 1500.0", ""},
                               {"ra = 1500 cycles", "no unit"},
                               {"ra = 1501", "not the right answer"}});
  course.judge(asks + "-4",
               {{"ra = \u22124", ""}, {"ra = \u20134", ""}, {"ra = 4", "not the right answer"}});
  course.judge(asks + "1.5", {{"ra = 1.50", ""}, {"ra = 15", "not the right answer"}});
  course.write("a.txt", "ra = 7");
  CHECK_THAT(course.grade("lab.toml a.txt", 3), !Contains("12") && !Contains("T5"));
}

TEST_CASE("Submissions are found and read as people hand them in") {
  const Course course;
  course.write("my lab.toml", utf16(kHead + "include = 'public'\r\n" + kCase + kFactCase));
  course.write("public/course.inc", ".equ ANSWER,120");
  course.write("c/plain/work.s", kFact);
  course.write("c/plain/old/work.s", "broken");
  course.write("c/zipped/lab 1/WORK.S", "\xef\xbb\xbf# caf\xe9\r\nf: movi r2,120\r\nret");
  course.write("c/zipped/__MACOSX/work.s", "broken");
  course.write("c/notepad/work.s.txt", utf16(kFact));
  course.write("c/renamed/smith_42_work-1.s", kFact);
  course.write("c/renamed/test.s", "broken");
  course.write("c/only/mine.asm", kFact);
  course.write(
      "c/parts/work.s",
      ".include \"C:/altera/nios_macros.s\"\n.include \"Course.inc\"\n.include \"lib/f.s\"");
  course.write("c/parts/lib/f.s", "f: movi r2,ANSWER; ret");
  course.write("c/Zo\xc3\xab's file.s", kFact);
  CHECK_THAT(course.grade("'my lab.toml' c/*", 0), Contains("7 submissions: 7 with full marks"));

  course.write("d/two/a.s", kFact);
  course.write("d/two/b.s", kFact);
  course.write("d/none/report.pdf", "%PDF");
  CHECK_THAT(course.grade("'my lab.toml' d/*", 3),
             Contains("hand in only one") && Contains("there is no work.s"));

  course.write("zips/ada.zip", "PK");
  course.write("zips/bob/lab.tar.gz", "packed");
  CHECK_THAT(course.grade("'my lab.toml' zips/*", 3),
             Contains("2 not graded") && Contains("unpack zips/bob/lab.tar.gz"));

  course.write("both.toml",
               kHead + kCase + kFactCase +
                   "[[case]]\nname = 'q'\nfiles = 'a.txt'\nquestion = 'q'\nanswer = 1");
  course.write("zips/bob/work.s", kFact);
  CHECK_THAT(course.grade("both.toml zips/bob", 3), Contains("1 of 2") && Contains("unpack"));

  course.write("two.toml",
               "version = 1\ntitle = 'Two'\nfiles = ['sum.s', 'sum_tail.s']\n" + kCase + kFactCase);
  course.write("f/ada_sum.s", "f: jmpi g");
  course.write("f/ada_sum_tail.s", ".global g\ng: movi r2,120; ret");
  course.grade("two.toml f", 0);

  course.write("all.toml",
               "version = 1\ntitle = 'All'\nfiles = ['*.s', '*.asm']\n" + kCase + kFactCase);
  course.write("e/main.s", ".include \"part.s\"\n# .include \"g.s\"\nf: jmpi g");
  course.write("e/part.s", ".global spare\nspare: ret");
  course.write("e/g.s", ".global g\ng: movi r2,120; ret");
  course.grade("all.toml e", 0);
}

TEST_CASE("A submission reads nothing outside its folder") {
  const Course course;
  const std::string solution = course.write("solution/work.s", kFact + "secret_label:").string();
  course.write("lab.toml", kHead + kCase + kFactCase);
  course.write("c/honest.s", kFact);
  course.write("x/neighbour.s", ".include \"../c/honest.s\"");
  course.write("x/up/work.s", ".include \"../../solution/work.s\"");
  course.write("x/case/work.s", ".include \"../../solution/WORK.s\"");
  course.write("x/absolute/work.s", ".include \"" + solution + "\"");
  course.write("x/working/work.s", ".include \"solution/work.s\"");
  course.write("x/binary/work.s", kFact + ".incbin \"lab.toml\"");
  course.write("x/through/work.s", ".include \"door/work.s\"");
  course.write("x/beside.s", ".include \"zz.s\"");
  course.write("x/zz.s", "f: ret");
  course.run(
      "mkdir x/linked; ln -s ../../solution/work.s x/linked; ln -s ../../solution x/through/door;"
      "ln -s ../solution x/folder; ln -s ../c/honest.s x/file.s; ln -s nowhere x/dangling");
  const std::string text = course.grade("lab.toml x/* x/folder/work.s", 3);
  CHECK_THAT(text, Contains("14 submissions: 0 with full marks, 4 not graded") &&
                       !Contains("secret_label"));
  CHECK_THAT(text, Contains("cannot find 'zz.s'") && Contains("leads outside the submission"));
  course.grade("lab.toml x/folder/", 3);
  course.run("mkdir y; ln -s ../c y/copier; cp -r c y/author");
  CHECK_THAT(course.grade("lab.toml y/*/honest.s -q", 3),
             Contains("author/honest.s: 1 of") && Contains("copier/honest.s: not graded"));
  course.grade("lab.toml solution", 0);

  course.write("work.s", ".include \"solution/work.s\"");
  CHECK_THAT(course.grade("lab.toml .", 3), Contains("cannot find"));

  course.write("public/secret.s", "secret: .word 5040");
  course.write("work.s", kFact + ".incbin \"secret.s\"");
  course.write("lab.toml", kHead + "include = 'public'\n" + kCase + kFactCase +
                               "[[case]]\nname = 'two'\nharness = 'public/secret.s'\n" + kFactCase);
  CHECK_THAT(course.grade("lab.toml work.s", 3), Contains("0 of 2") && Contains("cannot find"));
  course.write("lab.toml", kHead + "include = 'solution'\n" + kCase + kFactCase);
  CHECK_THAT(course.grade("lab.toml work.s", 2), Contains("students could then read"));

  // Semihosting has files of its own, so the open fails and the first word becomes -1.
  course.judge("call = 'f'\nexpect.registers = { r2 = -1 }",
               {{"f: movi r4,2; movia r5,block; break 1; ldw r2,(r5); ret\n"
                 ".data\nblock: .word name, 9, 0, 0\nname: .asciz \"lab.toml\"",
                 ""}});
}

TEST_CASE("A broken, endless or huge submission costs only its own marks") {
  const Course course;
  course.write("lab.toml", kHead + kCase + kFactCase);
  course.write("c/a.s", kFact);
  course.write("c/binary.s", std::string("\x7f"
                                         "ELF\0\0\0",
                                         7));
  course.write("c/bomb.s", ".macro m\nm\nm\n.endm\nm");
  course.write("c/chatter.s", "f: movia r8,0xff201000\n1: stwio r8,(r8); br 1b");
  course.write("c/deep.s", "f: call f");
  course.write("c/escapes.s", "\x1b[2J" + std::string(5000, 'x'));
  course.write("c/errors.s", ".rept 900\nbad\n.endr");
  course.write("c/image.s", kFact + ".skip 40000000,1");
  course.write("c/z.s", kFact);
  course.run("truncate -s 3G c/large.s; mkdir c/pipe; mkfifo c/pipe/work.s");
  const std::string text = course.grade("lab.toml c/* -j 2", 3);
  CHECK_THAT(text, Contains("a.s: 1 of 1") && Contains("z.s: 1 of 1") &&
                       Contains("11 submissions: 2 with full marks, mean"));
  CHECK_THAT(text, Contains("limit of 4 MiB") && Contains("limit of 32 MiB") && !Contains("\x1b"));
  CHECK(text.size() < 10'000);
  CHECK(course.grade("lab.toml c/* -j 1", 3) == text);

  // No file can have this name with .feedback after it.
  course.write("c/" + std::string(250, 'm') + ".s", kFact);
  CHECK_THAT(course.grade("lab.toml c/a.s c/m* c/z.s --feedback back --csv g.csv", 2),
             Contains("mmm.s.feedback: error"));
  CHECK(course.has("back/z.s.feedback"));
  CHECK_THAT(course.read("g.csv"), Contains("mmm.s,1,1,1,\nz.s,1,1,1,"));
}

const std::string kMixedLab =
    kHead + "[[case]]\nname = '=open, \"one\"'\npoints = 1.25\nhint = 'Think.'\n" + kFactCase +
    "[[case]]\nname = 'secret name'\nhidden = true\nhint = 'secret hint'\ncall = 'f'\n"
    "registers = { r4 = 7 }\nexpect.registers = { r2 = 5040 }\n";

TEST_CASE("Marks are written as CSV, JUnit, JSON and feedback files") {
  const Course course;
  course.write("lab.toml", kMixedLab);
  course.write("c/=1+1.s", kFact);
  course.write("c/@b,<c>.s", "f: movi r2,120; ret");
  course.write("c/d/work.s", "f: ret");
  CHECK(course.grade("lab.toml c/* -q --csv g.csv --junit j.xml --feedback back", 3) ==
        "=1+1.s: 2.25 of 2.25 points\n@b,<c>.s: 1.25 of 2.25 points\nd: 0 of 2.25 points\n"
        "3 submissions: 1 with full marks, mean 1.17 of 2.25\n");
  CHECK(course.read("g.csv") ==
        "submission,points,out_of,\"'=open, \"\"one\"\"\",hidden case 1,error\n"
        "'=1+1.s,2.25,2.25,1.25,1,\n\"'@b,<c>.s\",1.25,2.25,1.25,0,\nd,0,2.25,0,0,\n");
  CHECK_THAT(course.read("j.xml"), Contains(R"(name="@b,&lt;c&gt;.s" tests="2" failures="1")") &&
                                       Contains("message=\"r2: expected 120"));
  CHECK_THAT(course.read("back/d.feedback"), Contains("hint: Think.") && !Contains("=1+1"));

  CHECK_THAT(course.grade("lab.toml c/* --gradescope r.json", 2), Contains("one submission"));
  CHECK_THAT(course.grade("lab.toml c/d c/d/", 2), Contains("given twice"));
  CHECK_THAT(course.grade("lab.toml c/d c/absent --csv new.csv", 2), Contains("c/absent: error"));
  course.grade("lab.toml --csv c/d/work.s c/=1+1.s", 2);
  CHECK(course.read("c/d/work.s") == "f: ret");
  CHECK_FALSE(course.has("new.csv"));
}

TEST_CASE("Hidden cases leak into no report") {
  const Course course;
  course.write("lab.toml", kMixedLab);
  course.write("work.s", "f: movi r2,120; ret");
  const std::string command =
      "lab.toml work.s --csv o/c --junit o/j --json o/a --gradescope o/g --feedback o";
  course.run("mkdir o");
  const std::string text = course.grade(command, 3);
  CHECK_THAT(text + course.run("cat o/*").out,
             !Contains("secret") && !Contains("5040") && !Contains("r4 = 7"));
  const Json results = Json::parse(course.read("o/g"));
  CHECK_FALSE(results.contains("score"));
  CHECK(results["stdout_visibility"] == "hidden");
  CHECK(results["tests"] == Json::parse(R"([
    {"name": "=open, \"one\"", "score": 1.25, "max_score": 1.25, "status": "passed", "output": "", "visibility": "visible"},
    {"name": "hidden case 1", "score": 0, "max_score": 1, "status": "failed", "output": "", "visibility": "after_published"}])"));
  CHECK_THAT(course.grade(command + " --show-hidden", 3),
             Contains("secret name") && Contains("secret hint") && Contains("expected 5040"));
}

TEST_CASE("After Ctrl-C, what was not graded has no mark") {
  const Course course;
  course.write("lab.toml", kHead + kCase + kFactCase + "max.cycles = 10_000_000_000");
  course.write("a.s", kFact);
  course.write("b.s", "f: nop; br f");
  const Outcome outcome = course.run(
      "n2sim grade lab.toml a.s b.s --csv g.csv >log & until grep -q a.s log; do sleep 0.05; done\n"
      "kill -INT $!; wait $!");
  CHECK(outcome.status == 130);
  CHECK_THAT(course.read("g.csv"), Contains("a.s,1,1,1,\nb.s,,1,,interrupted\n"));
}

TEST_CASE("Mistakes in a lab file are reported by line") {
  const Course course;
  course.write("work.s", kFact);
  course.write("bad.s", "call f\nmvoi r2,1");
  const std::string call = kHead + kCase + "call = 'f'\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"title = 'x'", "lab.toml:1:1: error: a lab file must begin with 'version = 1'"},
      {"version = 2", "lab.toml:1:11: error: this n2sim reads lab files of version 1 only"},
      {"version = 1\ntitle = ", "lab.toml:2:"},
      {kHead, "at least one [[case]]"},
      {kHead + "[case]\nname = 'x'", ":4:1: error: cases are a list"},
      {kHead + "cores = 'f'",
       ":4:1: error: unknown key 'cores' in the top of a lab file: did you mean 'core'?"},
      {kHead + "include = '.'", ":4:11: error: students could then read"},
      {kHead + kCase, ":4:1: error: this case needs an 'expect'"},
      {call + "expect.register = { r2 = 1 }", ":7:8: error: unknown key 'register' in 'expect'"},
      {call + "registers = { r32 = 1 }", ":7:21: error: 'r32' is not a register"},
      {call + "registers = { sp = 1 }", ":7:20: error: sp cannot be given"},
      {call + "registers = { r4 = 0x100000000 }", ":7:20: error: 'r4' takes whole numbers"},
      {call + "data = { a = { bytes = [256] } }",
       ":7:25: error: 'bytes' takes whole numbers from -128 to 255"},
      {call + "memory = { 'a+b' = 1 }", "'a+b' is not an address"},
      {call + "expect.memory = { '0xff200000' = 1 }", ":7:34: error: 0xff200000 is not in"},
      {call + "convention = 'save-all'\nexpect.registers = { r2 = 1, r3 = 1 }",
       ":4:1: error: the convention has f keep r3"},
      {kHead + kCase + "question = 'q'\nanswer = '#4'", ":7:10: error: an answer is one line"},
      {call + "points = 0.125", ":7:10: error: 'points'"},
      {call + "points = 0", "no case has any points"},
      {call + "hidden = 'yes'", ":7:10: error: 'hidden' is true or false"},
      {call + "max = { cycle = 1 }", "did you mean 'cycles'?"},
      {call + "input = [{ cycle = 0, tap = 9 }]", ":7:29: error: 'tap'"},
      {call + "board = 'epfl'\nexpect.red_leds = 1", ":8:19: error: this board has no 'red_leds'"},
      {call + "constant_stack = 'later'", ":7:18: error: no earlier case"},
      {call + "return_predictor = true", "needs core"},
      {call + "harness = 'absent.s'", ":7:11: error: there is no file absent.s"},
      {call + "harness = 'bad.s'", "bad.s:2:1: error"},
      {call + kCase, ":8:8: error: another case has this name"},
      {call + "question = 'q'", ":6:1: error: unknown key 'call' in a question"},
      {kHead + kCase + "fuzz = 5", "such as a .sv file"},
  };
  for (const auto& [lab, message] : mistakes) {
    course.write("lab.toml", lab);
    CHECK_THAT(course.grade("lab.toml work.s", 2), Contains(message));
  }
}

const std::string kCache =
    "export N2SIM_CACHE='" N2SIM_CACHE_DIR "' TMPDIR=$PWD/tmp; mkdir -p tmp\n";

TEST_CASE("A student's module takes its place in our RTL") {
  const Course course;
  course.write("lab.toml", R"(version = 1
    title = 'RTL'
    files = 'step_write_back.sv'
    case = [{ name = 'calls', cosim = 'calls.s', max.cycles = 15 },
            { name = 'random', fuzz = 10 },
            { name = 'secret', cosim = 'calls.s', hidden = true }])");
  course.write("calls.s", "call f; break\nf: ret");
  const Outcome outcome =
      course.run(kCache + "ours='" N2SIM_SOURCE_DIR "/rtl/step/step_write_back.sv'" + R"(
    mkdir c; cp "$ours" c/right.sv
    sed 's/completed && control_i.store/0/' "$ours" >c/store.sv
    sed 's/assign write_o/asign write_o/' "$ours" >c/typo.sv
    sed 's/endmodule/initial $system("touch ran"); endmodule/' "$ours" >c/system.sv
    echo "\`include \"$ours\"" >c/include.sv
    echo '`include "right.sv"' >c/neighbour.sv
    : >c/empty.sv
    n2sim grade lab.toml c/* --feedback . -q; rmdir tmp)");
  CHECK(outcome.err.empty());
  CHECK(outcome.out ==
        "empty.sv: 0 of 3 points\ninclude.sv: 0 of 3 points\nneighbour.sv: 0 of 3 points\n"
        "right.sv: 3 of 3 points\nstore.sv: 2 of 3 points\nsystem.sv: 0 of 3 points\n"
        "typo.sv: 0 of 3 points\n7 submissions: 1 with full marks, mean 0.71 of 3\n");
  CHECK_THAT(course.read("store.sv.feedback"), Contains("random.s:") && Contains("diverge"));
  CHECK_THAT(course.read("typo.sv.feedback"), Contains(" c/typo.sv:"));
  CHECK_THAT(course.read("system.sv.feedback"), Contains("refused"));
  CHECK_THAT(course.run("N2SIM_CACHE=calls.s/cache n2sim grade lab.toml c/right.sv").out,
             Contains("right.sv: not graded: "));

  course.write("lab.toml",
               "version = 1\ntitle = 'RTL'\nfiles = 'pipe_hazards.sv'\n" + kCase + "fuzz = 1");
  CHECK_THAT(course.grade("lab.toml c/right.sv", 2), Contains("anything would pass"));
}

TEST_CASE("A whole core of the student's is graded by its bus") {
  const Course course;
  course.write("lab.toml", R"(version = 1
    title = 'VHDL'
    files = '*.vhd'
    top = 'queens'
    ports = 'queens'
    case = [{ name = 'random', fuzz = 3, instructions = ['addi', 'ldw', 'stw', 'br', 'sub'] }])");
  const Outcome outcome = course.run(kCache + "cd '" N2SIM_SOURCE_DIR "/examples/cores/vhdl'" + R"(
    mkdir "$OLDPWD/right"; cp alu.vhd queens.vhd "$OLDPWD/right"; cd "$OLDPWD"; cp -r right wrong
    sed -i 's/=> instruction <= sub;/=> instruction <= add;/' wrong/queens.vhd
    n2sim grade lab.toml right wrong)");
  CHECK_THAT(outcome.out,
             Contains("right: 1 of 1") && Contains("wrong: 0 of 1") && Contains("sub "));
}

TEST_CASE("The manual's lab file gives a right answer full marks") {
  const Course course;
  course.write("fact.s", "fact:\n" + kFact);
  course.run("sed -n '/^```toml/,/^```$/{/^```$/q;/^```/!p}' '" N2SIM_SOURCE_DIR
             "/docs/lab-files.md' >lab.toml");
  CHECK_THAT(course.grade("lab.toml fact.s", 0), Contains("3 of 3 points"));
}

}  // namespace
}  // namespace n2sim::test::grading
