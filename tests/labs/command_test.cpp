// n2sim lab, from a shell.
#include "tests/labs/desk.h"

namespace n2sim::test::labs {
namespace {

using Catch::Contains;

TEST_CASE("lab list names every folder of labs") {
  const Desk desk;
  CHECK(desk.expect(0, "n2sim lab list | grep -o '^[0-9][^ ]*'") ==
        desk.expect(0, R"(cd "$labs"; ls -d */ | tr -d /)"));
}

TEST_CASE("lab start hands out the handout, its figures and the starter, and nothing else") {
  Desk().expect(0, R"(
    for lab in "$labs"/*/; do
      name=$(basename "$lab")
      n2sim lab start "$name"
      cp -r "$lab/starter" wanted
      cp -r "$lab/handout.md" "$lab/figures" wanted
      diff -r -x .n2sim-lab wanted "$name"
      grep -o 'figures/[^)]*' wanted/handout.md | sort >shown
      (cd wanted; ls figures/*) | diff shown -
      rm -r wanted
    done)");
}

TEST_CASE("lab start never overwrites work") {
  const Desk desk;
  SECTION("A second start brings back only what is missing") {
    desk.expect(0, "n2sim lab start 2 work; echo mine >work/squares.s; rm work/lost.s");
    CHECK_THAT(desk.expect(0, "n2sim lab start nesting work"),
               Contains("wrote work/lost.s") && !Contains("squares.s"));
    CHECK_THAT(desk.expect(2, "n2sim lab start 3 work"), Contains("2-nesting was started here"));
    CHECK(desk.read("work/squares.s") == "mine\n");
    CHECK(desk.has("work/lost.s"));
  }
  SECTION("With something in the way, nothing is written") {
    const auto [name, make] = GENERATE(table<std::string, std::string>({
        {"squares.s", "echo mine >"},
        {"squares.s", "ln -s ../elsewhere "},
        {"figures", "echo mine >"},
    }));
    const std::string survey = "ls -A . work; cat work/* 2>&1 || true";
    const std::string before =
        desk.expect(0, "mkdir work; " + make + "work/" + name + ";" + survey);
    CHECK_THAT(desk.expect(2, "n2sim lab start 2 work"), Contains("work/" + name + ": error"));
    CHECK(desk.expect(0, survey) == before);
  }
}

TEST_CASE("lab check finds the lab and the work") {
  const Desk desk;
  desk.expect(0, R"(n2sim lab start 2 'my work'; cp "$labs"/2-*/solution/* 'my work'
                    cp -r "$labs"/2-*/solution bare; ln -s 'my work' 3)");
  for (const char* script :
       {"cd 'my work'; n2sim lab check", "n2sim lab check 'my work'", "n2sim lab check 3",
        "n2sim lab check 2 bare", "cd bare; n2sim lab check nesting"}) {
    CHECK_THAT(desk.expect(0, script), Contains("10 of 10 points"));
  }
  CHECK_THAT(desk.expect(2, "n2sim lab check bare"), Contains("no lab was started in bare"));
  CHECK_THAT(desk.expect(2, "n2sim lab check 99 bare"), Contains("there is no lab '99'"));
}

TEST_CASE("lab check uses its own copy of a lab's programs, under the student's name for it") {
  const Desk desk;
  CHECK_THAT(desk.expect(3, R"(n2sim lab start 5 . >/dev/null; echo '_start: break' >main.s
                               sed '/r9, /d' "$labs"/5-*/solution/handler.s >handler.s
                               n2sim lab check)"),
             Contains("  main.s:") && Contains("r9 changed") && !Contains("starter/"));
}

}  // namespace
}  // namespace n2sim::test::labs
