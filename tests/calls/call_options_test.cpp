// The call monitor through the command, and the two pages of the manual that are about it.
#include <nlohmann/json.hpp>

#include "testbench/calls/kinds.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test {
namespace {

using Catch::Matchers::Contains;
using Json = nlohmann::json;

const std::string kExamples = N2SIM_SOURCE_DIR "/testbench/programs/calls/";

std::string between(const std::string& text, const std::string& open, const std::string& close,
                    std::size_t from = 0) {
  const std::size_t found = text.find(open, from);
  if (found == std::string::npos) return {};
  const std::size_t start = found + open.size();
  return text.substr(start, text.find(close, start) - start);
}

std::string kinds_in(const Json& report) {
  std::string kinds;
  for (const Json& finding : report.at("findings")) kinds += finding.at("kind").get<std::string>();
  return kinds;
}

TEST_CASE("the manual has a failing program and its mend for each kind of finding") {
  const Shell shell;
  const std::string page = shell.read(N2SIM_SOURCE_DIR "/docs/findings.md");
  for (const std::string_view name : kFindingKindNames) {
    const std::string kind(name);
    CAPTURE(kind);
    const std::string section = between(page, "\n## " + kind + "\n", "\n## ");
    const std::string failing = between(section, "```asm\n", "```");
    const std::string options = between(failing, "# options:", "\n");
    shell.write("fails.s", failing);
    shell.write("mended.s", between(section, "```asm\n", "```", section.rfind("```asm\n")));

    const Outcome fails = shell.run("n2sim cosim fails.s --json -" + options);
    CHECK(fails.status == 3);
    CHECK(kinds_in(Json::parse(fails.out)) == kind);
    CHECK_THAT(section, Contains(fails.err.substr(0, fails.err.find('\n'))));
    CHECK(shell.run("n2sim cosim mended.s" + options).status == 0);

    std::string command = "n2sim run fails.s --max-cycles 9999 --no-check " + kind;
    const Outcome off = shell.run(command += options);
    CHECK((off.status == 2) == (kind == "unmapped-access"));
    CHECK_THAT(off.err, !Contains("[" + kind + "]"));
  }
}

TEST_CASE("the manual's table of examples is what the three cores measure") {
  const Shell shell;
  const std::string page = shell.read(N2SIM_SOURCE_DIR "/docs/calls.md");
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(kExamples)) {
    const std::string finds = between(shell.read(path), "# finds: ", "\n");
    std::string row = "| `" + path.filename().string() + "` |";
    Json report;
    for (const char* core : {"step", "e", "f", "f --return-predictor"}) {
      CAPTURE(path, core);
      const Outcome run = shell.run("n2sim cosim '" + path.string() + "' --json - --core " + core);
      report = Json::parse(run.out);
      CHECK(run.status == (finds.empty() ? 0 : 3));
      CHECK(kinds_in(report) == finds);
      CHECK((report["registers"][2] == 0x600d) == finds.empty());
      row += " " + report["cycles"].dump() + " |";
    }
    const Json& calls = report["calls"];
    row += " " + calls["max_depth"].dump() + " | " + calls["max_stack_bytes"].dump() + " |";
    CHECK_THAT(page, Contains(row));
  }
  CHECK_THAT(page,
             Contains(shell.run("n2sim run -q --calls '" + kExamples + "tail_call_frame.s'").out));
}

TEST_CASE("the convention says which registers a subroutine must keep") {
  const Shell shell;
  struct Case {
    const char* reg;
    const char* options;
    int status;
  };
  for (const auto& [reg, options, status] :
       std::vector<Case>{{"r8", "", 0},
                         {"r16", "", 3},
                         {"fp", "", 3},
                         {"r16", "--convention none", 0},
                         {"r16", "--no-checks", 0},
                         {"r16", "--result-registers r2,r16", 0},
                         {"r16", "--no-check stack-overflow,register-not-restored", 0},
                         {"r16", "--no-check stack-overflow --no-check stack-unbalanced", 3},
                         {"r2", "--convention save-all", 0},
                         {"r3", "--convention save-all", 3},
                         {"r3", "--convention save-all --result-registers r3", 0},
                         {"r2", "--convention save-all --result-registers none", 3},
                         {"r2", "--result-registers r2,sp", 2},
                         {"r2", "--result-registers r32", 2},
                         {"r2", "--no-check typo", 2},
                         {"r2", "--stack-size -1", 2}}) {
    CAPTURE(reg, options);
    shell.write("a.s", "_start: call f; break\nf: movi " + std::string(reg) + ", 1; ret\n");
    CHECK(shell.run("n2sim run a.s " + std::string(options)).status == status);
  }
}

TEST_CASE("the stack may take exactly its size") {
  const Shell shell;
  const std::string command = "n2sim run '" + kExamples + "recursion.s' --stack-size ";
  CHECK(shell.run(command + "80000").status == 0);
  const std::string errors = shell.run(command + "79999").err;
  CHECK_THAT(errors, Contains("80000 bytes at depth 10000") && Contains("8 bytes a frame") &&
                         Contains(", 9999 times"));
}

TEST_CASE("the option --calls gives each subroutine's figures, and a timeline") {
  const Shell shell;
  const std::string program = " '" + kExamples + "tail_call_frame.s'";
  const Json calls =
      Json::parse(shell.run("n2sim run --calls=t.json --json -" + program).out)["calls"];
  CHECK(calls["tail_calls"] == 1);
  // B is 10 instructions of 5 cycles: 4 of prologue and 3 of epilogue. `twice` is 2 more.
  CHECK(calls["subroutines"][2] == Json::parse(R"({"name": "B", "address": 68, "leaf": false,
      "calls": 1, "tail_calls": 0, "own_cycles": 50, "total_cycles": 60, "prologue_cycles": 20,
      "epilogue_cycles": 15, "stack_bytes": 8, "stack_loads": 2, "stack_stores": 2})"));
  CHECK(calls["tree"]["total_cycles"] == 155);
  CHECK(calls["tree"]["children"][0]["children"][1]["tail_called_by"] == "B");

  const Json events = Json::parse(shell.read("t.json"))["traceEvents"];
  REQUIRE(events.size() == 5);
  CHECK(events[2]["ts"] == 35);  // after 7 instructions
  CHECK(events[4]["name"] == "C");
  CHECK(events[4]["ts"] == 35 + 60);
}

TEST_CASE("the option --calls folds recursion, and stays bounded when calls never end") {
  const Shell shell;
  CHECK_THAT(shell.run("n2sim run --calls '" + kExamples + "recursion.s'").out,
             Contains("sum (10000 recursive)"));
  shell.write("a.s", "_start: call f\nf: call g\ng: call f\n");
  const Json calls = Json::parse(
      shell.run("n2sim run a.s --calls=t.json --json - --max-cycles 1000000").out)["calls"];
  CHECK(calls["max_depth"] == 200'000);
  CHECK(calls["tree"]["children"][0]["children"][0]["calls"] == 100'000);
  CHECK_THAT(shell.run("head -n 1 t.json").out, Contains(R"("calls_left_out":100001)"));
}

}  // namespace
}  // namespace n2sim::test
