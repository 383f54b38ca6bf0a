// Grading a student's RTL.
#include "tests/grade/course.h"

namespace n2sim::test::grading {
namespace {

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

}  // namespace
}  // namespace n2sim::test::grading
