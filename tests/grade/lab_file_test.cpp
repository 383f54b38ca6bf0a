// Reading a lab file.
#include "tests/grade/course.h"

namespace n2sim::test::grading {
namespace {

TEST_CASE("Mistakes in a lab file are reported by line") {
  const Course course;
  course.write("work.s", kFact);
  course.write("bad.s", "call f\nmvoi r2,1");
  course.write("helper.s", ".global g\ng: jmpi f");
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
      {kHead + kCase + "harness = 'helper.s'", ":4:1: error: this case needs an 'expect'"},
      {call + "files = 'a.elf'\nharness = 'helper.s'", ":4:1: error: an ELF file cannot"},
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

TEST_CASE("The manual's lab file gives a right answer full marks") {
  const Course course;
  course.write("fact.s", "fact:\n" + kFact);
  course.run("sed -n '/^```toml/,/^```$/{/^```$/q;/^```/!p}' '" N2SIM_SOURCE_DIR
             "/docs/lab-files.md' >lab.toml");
  CHECK_THAT(course.grade("lab.toml fact.s", 0), Contains("3 of 3 points"));
}

}  // namespace
}  // namespace n2sim::test::grading
