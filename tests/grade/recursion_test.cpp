// Real recursion and constant stack.
#include "tests/grade/course.h"

namespace n2sim::test::grading {
namespace {

const std::string kBurn =
    "burn: beq r4,r0,3f\n" + kPush + "subi r4,r4,1; call burn\n" + kPop + "3: ret\n";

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

}  // namespace
}  // namespace n2sim::test::grading
