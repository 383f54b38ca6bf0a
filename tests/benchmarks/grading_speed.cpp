// A class of submissions, graded by the command on two processors.
#include <fmt/core.h>

#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/shell.h"

namespace n2sim::bench {
namespace grading {
namespace {

// Ten cases of 1 point: five of recursion, three of a list, and two under a harness.
std::string lab_file() {
  std::string text = "version = 1\ntitle = 'Bench'\nfiles = 'work.s'\n";
  for (const auto& [n, fibonacci] : {std::pair{4, 3}, {6, 8}, {8, 21}, {10, 55}, {12, 144}}) {
    text += fmt::format(
        "[[case]]\nname = 'fib {0}'\ncall = 'fib'\nregisters.r4 = {0}\n"
        "expect.registers.r2 = {1}\nrecursion = {0}\n",
        n, fibonacci);
  }
  for (const int size : {1, 20, 200}) {
    std::string list;
    for (int i = 1; i <= size; ++i) list += fmt::format("{},", i);
    text += fmt::format(
        "[[case]]\nname = 'sum {0}'\ncall = 'sum'\ndata.list = [{1}]\nhidden = true\n"
        "registers = {{ r4 = 'list', r5 = {0} }}\nexpect.registers.r2 = {2}\n",
        size, list, size * (size + 1) / 2);
  }
  for (const auto& [n, fibonacci] : {std::pair{5, 5}, {9, 34}}) {
    text += fmt::format(
        "[[case]]\nname = 'main {0}'\nharness = 'main.s'\nmemory.n = {0}\nexpect.memory.n = {1}\n",
        n, fibonacci);
  }
  return text;
}

struct Work {
  std::string source;
  int points = 0;
};

// Of twenty students: one never ends, one does not assemble, three lose ra, three add wrongly.
Work work_of(int student) {
  const int kind = student % 20;
  const bool endless = kind == 0;
  const bool broken = kind == 1;
  const bool loses_ra = kind >= 2 && kind < 5;
  const bool miscounts = kind >= 5 && kind < 8;
  const char* spin = endless ? "9: nop\n br 9b\n" : "";
  const std::string source = fmt::format(
      "# student {0}\n.global fib, sum\nfib: {1} mov r2, r4\n cmplti r8, r4, 2\n bne r8, r0, "
      "done{0}\n"
      " subi sp, sp, 12\n stw ra, 8(sp)\n stw r16, 4(sp)\n stw r17, 0(sp)\n mov r16, r4\n"
      " subi r4, r16, 1\n call fib\n mov r17, r2\n subi r4, r16, 2\n call fib\n {2} r2, r2, r17\n"
      " ldw r17, 0(sp)\n ldw r16, 4(sp)\n {3}\n addi sp, sp, 12\ndone{0}: ret\n"
      "sum: {1} movi r2, 0\n1: ldw r8, (r4)\n add r2, r2, r8\n addi r4, r4, 4\n subi r5, r5, 1\n"
      " bne r5, r0, 1b\n {4}\n",
      student, spin, miscounts ? "xor" : "add", loses_ra ? "nop" : "ldw ra, 8(sp)",
      broken ? "return" : "ret");
  return {source, endless || broken ? 0 : loses_ra || miscounts ? 3 : 10};
}

bool report_class(int students, double floor) {
  const TimedShell folder;
  folder.write("lab.toml", lab_file());
  folder.write("main.s",
               "_start: movia r16, n\n ldw r4, (r16)\n call fib\n stw r2, (r16)\n break\n.data\nn: "
               ".word 0\n");
  std::string expected;
  for (int student = 0; student < students; ++student) {
    const Work work = work_of(student);
    folder.write(fmt::format("class/{:04}/work.s", student), work.source);
    expected += fmt::format("{:04},{}\n", student, work.points);
  }
  const Took took =
      folder.run("n2sim grade lab.toml class/* -j 2 --csv marks.csv --junit marks.xml", 3);
  folder.run("tail -n +2 marks.csv | cut -d, -f1,2 >points");
  if (folder.read("points") != expected) throw std::runtime_error("the grader's marks are wrong");

  fmt::print("{:>5} submissions {:>7.2f} s {:>7.2f} s of processor time  (under {:g} s){}\n",
             students, took.wall, took.processor, floor, took.wall < floor ? "" : "  MISSED");
  return took.wall < floor;
}

}  // namespace
}  // namespace grading

bool report_grading_speed() {
  fmt::print(
      "Grading 10 cases each with two jobs: wall time. 40% are wrong, and 5% never end.\n\n");
  const bool small = grading::report_class(300, 5);
  const bool large = grading::report_class(3000, 50);
  fmt::print("\n");
  return small && large;
}

}  // namespace n2sim::bench
