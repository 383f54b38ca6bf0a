// The parts of `make mutate` and `make coverage` that need no other build of the RTL.
#include <Ve.h>
#include <Vf.h>
#include <Vstep.h>
#include <fmt/core.h>

#include "tests/mutation/mutant_list.h"
#include "tests/mutation/other_build.h"
#include "tests/mutation/percentage.h"
#include "tests/mutation/stimulus.h"
#include "tests/mutation/tally.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/simulation.h"

namespace n2sim::strength {
namespace {

using Kind = Tally::Kind;
using Strings = std::vector<std::string>;

std::string record(const char* page, int line, const char* what, int count) {
  return fmt::format("C '\1f\2/top/a.sv\1l\2{}\1n\2{}\1page\2{}/a\1o\2{}\1h\2core.a' {}\n", line, 3,
                     page, what, count);
}

Tally tally_of(const std::string& records) {
  const test::ScratchFolder folder;
  Tally tally;
  tally.add_run(folder.write("counts.dat", "# SystemC::Coverage-3\n" + records), "/top");
  return tally;
}

}  // namespace

TEST_CASE("the cores keep lock step with RAM and straps anywhere in the address space") {
  for (const CoreKind core : test::kCores) {
    Word ones = 0;
    Word zeros = 0;
    for (const Trial& trial : trials_for(core, {.random_programs = 24})) {
      if (!trial.own_board) continue;
      const Run run = run_trial(trial, make_other_build<Vstep, Ve, Vf>);
      CAPTURE(name(core), trial.name);
      CHECK(run.world.verdict.status == Status::halted);
      if (trial.name.ends_with(".s")) CHECK(test::passed(run));
      ones |= run.world.verdict.pc;
      zeros |= ~run.world.verdict.pc;
    }
    CHECK((ones & zeros) == 0xfffffffc);
  }
}

TEST_CASE("a line is a hole until some run reaches it") {
  Tally tally = tally_of(record("v_line", 4, "block", 1) + record("v_branch", 7, "else", 0));
  CHECK(tally.holes(Kind::line) == Strings{"a.sv:7: this 'else' is never taken"});
  tally.add(tally_of(record("v_line", 4, "block", 0) + record("v_branch", 7, "else", 9)));
  CHECK(tally.holes(Kind::line).empty());
  CHECK(tally.score(Kind::line).reached == 2);
}

TEST_CASE("a bit has toggled only when it has changed both ways in one run") {
  const std::string records = record("v_toggle", 2, "bus[0]", 0) +
                              record("v_toggle", 2, "bus[1]", 1) +
                              record("v_toggle", 2, "bus[2]", 2) +
                              record("v_toggle", 2, "bus[3]", 0) + record("v_toggle", 3, "flag", 1);
  Tally tally = tally_of(records);
  tally.add(tally_of(records));
  CHECK(tally.holes(Kind::toggle) == Strings{"a.sv:2: bus[1:0]", "a.sv:2: bus[3]", "a.sv:3: flag"});
  CHECK(percentage(tally.score(Kind::toggle).reached, tally.score(Kind::toggle).points) == "20.0%");
  CHECK(percentage(9999, 10000) == "99.9%");
}

TEST_CASE("a mutant is named by the place of its cell") {
  const test::ScratchFolder folder;
  const std::vector<Mutant> mutants = read_mutants(folder.write(
      "mutants.ys",
      "mutate -ctrl mutant_i 16 7 -mode cnot1 -module alu -cell $sub$alu.sv:26$9 -port A -portbit "
      "3 "
      "-ctrlbit 5 -wire a_i -wirebit 3 -src alu.sv:5.27-5.30 -src alu.sv:26.41-26.50\n"
      "mutate -ctrl mutant_i 16 8 -mode const0 -module alu -cell $procmux$12 -port Y -portbit 1 "
      "-src alu.sv:25.12-36.12 -src alu.sv:0.0-0.0\n"));
  REQUIRE(mutants.size() == 2);
  CHECK(mutants[0].number == 7);
  CHECK(mutants[0].place == "alu.sv:26");
  CHECK(mutants[0].change == "sub A[3] (a_i[3]) inverted while A[5] is 1");
  CHECK(mutants[1].place == "alu.sv:25-36");
  CHECK(mutants[1].change == "procmux Y[1] stuck at 0");
}

}  // namespace n2sim::strength
