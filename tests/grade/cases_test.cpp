// What earns a case's points.
#include <set>

#include "tests/grade/course.h"

namespace n2sim::test::grading {
namespace {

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
          {"f: call g; ret\ng: movi r2,120; ret", " (in the grader)\n"},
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
  // The call of a subroutine at address 0 is a word of zeros.
  Course().judge(call + "registers = { r4 = 3 }\nmin.tail_calls = 3",
                 {{"f: beq r4,r0,1f; subi r4,r4,1; jmpi f\n1: ret", ""}});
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

TEST_CASE("A harness may judge by its exit code") {
  const Course course;
  course.write("main.s", ".global _start\n_start: call f; subi r5,r2,7; movi r4,0; break 1");
  course.judge("harness = 'main.s'",
               {{"f: movi r2,7; ret", ""}, {"f: movi r2,8; ret", "exits with code 1"}});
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

}  // namespace
}  // namespace n2sim::test::grading
