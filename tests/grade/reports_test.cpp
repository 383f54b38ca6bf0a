// What the grader writes.
#include "tests/grade/course.h"

namespace n2sim::test::grading {
namespace {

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

}  // namespace
}  // namespace n2sim::test::grading
