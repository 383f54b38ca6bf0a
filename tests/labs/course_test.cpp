// Each lab, as a student goes through it.
#include <vector>

#include "tests/labs/desk.h"

namespace n2sim::test::labs {
namespace {

using Catch::Contains;
using Phrases = std::vector<std::string>;

struct Mistake {
  std::string file;  // of the solution
  std::string edit;  // for sed
  std::string feedback;
};

struct Lesson {
  std::string lab;
  // What the handout's commands print, where its text or an answer rests on that.
  Phrases at_first;
  Phrases when_solved;
  std::vector<Mistake> mistakes;
};

// Runs the handout's commands, and puts each one's exit status after its output.
void follow_handout(const Desk& desk, const Phrases& phrases) {
  const std::string transcript = desk.expect(0, R"(cd work
    sed -n '/^```sh/,/^```/{/^```/!p}' handout.md | while read -r command; do
      status=0; eval "$command" </dev/null 2>&1 || status=$?; echo "[$status]"
    done)");
  CHECK_THAT(transcript, !Contains("[2]\n") && !Contains("[127]\n"));
  for (const std::string& phrase : phrases) CHECK_THAT(transcript, Contains(phrase));
}

void take(const Lesson& lesson) {
  const Desk desk;
  const std::string solve = "cp \"$labs\"/" + lesson.lab + "/solution/* work\n";
  desk.expect(0, "n2sim lab start " + lesson.lab + " work");
  follow_handout(desk, lesson.at_first);
  CHECK_THAT(desk.expect(3, "n2sim lab check work"), Contains("work: 0 of "));

  desk.expect(0, solve + "n2sim lab check work");
  follow_handout(desk, lesson.when_solved);
  desk.expect(0, "n2sim grade \"$labs\"/" + lesson.lab + "/lab.toml work");

  for (const auto& [file, edit, feedback] : lesson.mistakes) {
    desk.write("edit.sed", edit);
    desk.expect(0, solve);
    CHECK_THAT(desk.expect(3, "sed -i -f edit.sed work/" + file + "; n2sim lab check work"),
               Contains(feedback));
  }
}

TEST_CASE("Lab 1, call and ret") {
  take({.lab = "1-call-and-ret",
        .at_first = {"ra (r31) = 0x8 in cycle 10", "PC = 0x8 in cycle 18", "0000001c local     sum",
                     "ra (r31) = 0xc in", "ra (r31) = 0x18 in", "PC = 0x18 in cycle 48"},
        .when_solved = {},
        .mistakes = {{"answers.txt", "s/0xc$/0x8/", "FAIL     0/1  What the first call puts"},
                     {"answers.txt", "s/48/47/", "7 of 8"},
                     {"answers.txt", "s/sp_change = 0/sp_change = 4/", "7 of 8"}}});
}

TEST_CASE("Lab 2, nesting") {
  take({.lab = "2-nesting",
        .at_first = {"which held 0x00000008", "ra (r31) = 0x10 in cycle 15",
                     "ret --> PC = 0x10 in cycle 33", "square_plus_one returns into itself"},
        .when_solved = {"r16 = 0x00000025 (37)", "r17 = 0x00000019 (25)"},
        .mistakes = {{"squares.s", "/addi *sp, sp, 4/d", "[stack-unbalanced]"},
                     {"squares.s", "s/ldw *r4, 0(sp)/mov r4, r5/", "r2: expected 25, got 10"},
                     {"squares.s", "s/r8/r16/", "[register-not-restored]"}}});
}

TEST_CASE("Lab 3, recursion") {
  take({.lab = "3-recursion",
        .at_first = {"greatest depth 4, stack 32 bytes"},
        .when_solved = {"r16 = 0x00000037 (55)", "r17 = 0x02fb0408 (50005000)"},
        .mistakes = {{"recursion.s", "s/stw *r2, 0(sp)/mov r9, r2/; s/ldw *r8, 0(sp)/mov r8, r9/",
                      "r2: expected 55"},
                     {"recursion.s", "s/movi *r8, 2/movi r8, 3/; s/mov  *r2, r4/movi r2, 1/",
                      "r2: expected 0, got 1"},
                     {"recursion.s", "/beq *r4, r0, done/d", "FAIL     0/1  sum_loop(0)"},
                     {"answers.txt", "s/127/128/", "FAIL     0/1  The largest N"}}});

  const Desk desk;
  const auto sum_to = [](const std::string& n) {
    return "sed 's/N, 3/N, " + n + "/' \"$labs\"/3-*/starter/deep.s >deep.s; n2sim run deep.s";
  };
  CHECK_THAT(desk.expect(0, sum_to("10")), Contains("greatest depth 11,"));
  CHECK_THAT(desk.expect(0, sum_to("1000")), Contains("stack 8008 bytes"));
  desk.expect(0, sum_to("127") + " --stack-size 1024");
  CHECK_THAT(desk.expect(3, sum_to("128") + " --stack-size 1024"), Contains("[stack-overflow]"));
}

TEST_CASE("Lab 4, tail calls") {
  take({.lab = "4-tail-calls",
        .at_first = {"35           45    by_call", "10           10    by_jump",
                     "[caller-frame-overwritten]", "stack 4004 bytes"},
        .when_solved = {"r2  = 0x0000006e (110)", "stack 12 bytes"},
        .mistakes = {
            {"tail.s", "/addi *sp, sp, 4/d", "[tail-call-frame-leak]"},
            {"tail.s", "s/call *sum5/jmpi sum5/", "[tail-call-frame-leak]"},
            {"tail.s", "s/ra, 4(sp)/ra, 0(sp)/; s/r8, 0(sp)/r8, 4(sp)/", "r2: expected 110"}}});
}

TEST_CASE("Lab 5, interrupts") {
  take({.lab = "5-interrupts",
        .at_first = {"00000064  10800284  addi r2, r2, 10              interrupted ea=0x00000068",
                     "r2  = 0x0000001e (30)", "r8, r9, ra changed"},
        .when_solved = {"r2  = 0x00004e84 (20100)"},
        .mistakes = {{"handler.s", "/w *ra,/d", "with ra changed"},
                     {"handler.s", "/subi *ea/d", "skips the instruction that was interrupted"},
                     {"handler.s", "s/sp, 12/sp, 64/", "9 of 10"}}});

  CHECK_THAT(Desk().expect(0, R"(sed '/subi *ea/d' "$labs"/5-*/starter/example.s >without.s
                                 n2sim run without.s)"),
             Contains("r2  = 0x00000014 (20)"));
}

// Each version of an RTL lab is a build, so these have one mistake each.
TEST_CASE("Lab 6, call in the RTL") {
  take({.lab = "6-call-in-rtl",
        .at_first = {"diverged at no_call.s", "PC_Temp"},
        .when_solved = {"halted on break at no_call.s", "halted on break at only_call.s",
                        "halted on break at call_ret.s", "halted on break at nested.s",
                        "no divergence"},
        .mistakes = {{"decode.sv", "/callr$/s/calls = 1'b1; //", "FAIL     0/1  callr"}}});
}

TEST_CASE("Lab 7, the pipeline bug") {
  take({.lab = "7-pipeline-bug",
        .at_first = {"halted on break at example.s", "repeat: n2sim cosim "},
        .when_solved = {"no divergence"},
        // Takes out the path that wrongly won, instead of giving it its turn.
        .mistakes = {{"pipe_decode.sv", "/b == a_rd_i/d", "FAIL     0/4  Random programs"}}});
}

TEST_CASE("Lab 8, the return predictor") {
  take({.lab = "8-return-predictor",
        .at_first = {"diverged at one_call.s", "instr_address", "repeat: n2sim cosim "},
        .when_solved = {"halted on break at one_call.s", "halted on break at chain.s",
                        "no divergence", "1112 cycles", "1012 cycles"},
        // The index stops at 0 and does not wrap.
        .mistakes = {{"pipe_return_predictor.sv", "s/if (pop_i)/if (pop_i \\&\\& top_q != 0)/",
                      "FAIL     0/2  Deeper than the stack"}}});

  // A right guess saves a cycle, so these differ by the answer.
  const Desk desk;
  const std::string chain = R"(n2sim run "$labs"/8-*/starter/chain.s --core f)";
  CHECK_THAT(desk.expect(0, chain), Contains(" 122 cycles"));
  CHECK_THAT(desk.expect(0, chain + " --return-predictor"), Contains(" 114 cycles"));
}

TEST_CASE("The labs' figures and copies of the RTL are current") {
  INFO("To bring them up to date: make labs");
  Desk().expect(0, R"sh(mkdir fresh
    "$labs/copy-rtl" fresh
    "$labs/draw" "$(command -v n2sim)" fresh
    list() { (cd "$1"; find . -name '*.sv' -o -name '*.svg' | sort | xargs cksum); }
    list "$labs" >kept; list fresh | diff kept -)sh");
}

}  // namespace
}  // namespace n2sim::test::labs
