// n2sim fuzz, as a user and as a regression farm run it.
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test::fuzzing {

using Catch::Contains;
using nlohmann::json;

TEST_CASE("a seeded slice of fuzzing reaches every bin of the plan on each core") {
  const Shell shell;
  for (const std::string core : {"step", "e", "f"}) {
    const Outcome outcome = shell.run("n2sim fuzz --programs 2000 --json - --core " + core);
    INFO(core << outcome.err);
    REQUIRE(outcome.status == 0);
    const json report = json::parse(outcome.out);
    CHECK(report["status"] == "halted");
    CHECK(report["programs"] == 2000);
    CHECK(report["cycles"] > 2000 * 1000);
    CHECK(report["coverage"]["reachable"] > 600);
    CHECK(report["coverage"]["holes"].dump() == "[]");
    CHECK(report["coverage"]["percent"] == 100);
  }
}

TEST_CASE("fuzz names its holes, and says why a bin is out of reach") {
  const Shell shell;
  const Outcome outcome = shell.run("n2sim fuzz --programs 1 --core e --json r.json");
  CHECK_THAT(outcome.out, Contains("hole: ") && Contains("more, which --json lists"));
  const json coverage = json::parse(shell.read("r.json"))["coverage"];
  CHECK(coverage["percent"] < 100);
  CHECK_THAT(coverage["holes"].dump(), Contains("exception/shadow-stack-overflow"));
  CHECK_THAT(coverage["excluded"]["core e checks no alignment"].dump(),
             Contains("exception/misaligned-load"));
}

TEST_CASE("the results of fuzz depend on the seed, and on neither jobs nor shards") {
  const Shell shell;
  const Outcome outcome = shell.run(R"(
    set -e
    fuzz='n2sim fuzz -q --core f --programs 50'
    $fuzz --seed 8 --jobs 1 --json one.json
    $fuzz --seed 8 --jobs 3 --json three.json
    $fuzz --seed 9 --json other.json
    for k in 1 2 3; do $fuzz --seed 8 --shard $k/3 --json $k.json; done
    n2sim fuzz --merge 3.json 1.json 2.json --json merged.json --junit merged.xml)");
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK(shell.read("one.json") == shell.read("three.json"));
  CHECK(shell.read("one.json") == shell.read("merged.json"));
  CHECK(json::parse(shell.read("one.json"))["cycles"] !=
        json::parse(shell.read("other.json"))["cycles"]);
  CHECK(json::parse(shell.read("3.json"))["programs"] == 16);
  CHECK_THAT(shell.read("merged.xml"), Contains("failures=\"0\"") && Contains("errors=\"0\""));

  const std::string kept = shell.read("1.json");
  shell.write("junk.json", "{\"status\": 3}");
  for (const auto& [files, message] : std::vector<std::pair<std::string, std::string>>{
           {"1.json 3.json", "shard 2/3 is missing"},
           {"1.json 2.json 2.json", "shard 2 is also in 2.json"},
           {"1.json other.json", "other.json: error: this was run with other options"},
           {"1.json junk.json", "junk.json: error: not a report"},
           {"1.json merged.xml", "merged.xml: error: not a report"},
           {"1.json 2.json 3.json --json 1.json", "1.json"},
           {"1.json --seed 3", "excludes"}}) {
    const Outcome refused = shell.run("n2sim fuzz --merge " + files);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Contains(message));
  }
  CHECK(shell.read("1.json") == kept);
}

TEST_CASE("a shard with no program is skipped, not passed") {
  const Outcome outcome = Shell().run("n2sim fuzz --programs 2 --shard 3/3 --junit -");
  CHECK_THAT(outcome.out, Contains("skipped=\"1\""));
}

TEST_CASE("the Slurm script runs each shard, and fails if one is lost") {
  const Shell shell;
  // Stands in for Slurm, and runs the tasks that TASKS lists.
  shell.write("bin/sbatch", R"(#!/bin/sh
    shift 7
    for task in $TASKS; do SLURM_ARRAY_TASK_ID=$task "$@"; done)");
  const std::string farm =
      "chmod +x bin/sbatch; PATH=bin:$PATH '" N2SIM_SOURCE_DIR "/tools/fuzz-on-slurm' 2 ";
  CHECK(shell.run("export TASKS='1 2'; " + farm + "whole --programs 5").status == 0);
  CHECK(json::parse(shell.read("whole/report.json"))["programs"] == 5);
  CHECK(shell.run("export TASKS=1; " + farm + "whole --programs 5").status == 2);
  const Outcome lost = shell.run("export TASKS=1; " + farm + "part --programs 5");
  CHECK(lost.status == 2);
  CHECK_THAT(lost.err, Contains("shard 2/2 is missing"));
}

TEST_CASE("a failing program is shrunk and saved with its waveform and its command") {
  const Shell shell;
  const std::string fuzz = "PLANTED=no_late_stall n2sim-planted fuzz --core f --out \"it's here\" ";
  const Outcome outcome = shell.run(fuzz + "--jobs 2 --json r.json --junit r.xml");
  INFO(outcome.err);
  CHECK(outcome.status == 1);
  const json report = json::parse(shell.read("r.json"));
  CHECK(report["status"] == "diverged");
  const json& failure = report["failures"].at(0);
  const auto command = failure["command"].get<std::string>();
  CHECK(failure["instructions"] <= 10);
  CHECK(shell.has(failure["waveform"].get<std::string>()));
  CHECK_THAT(shell.read(failure["file"].get<std::string>()), Catch::StartsWith("# " + command));
  CHECK_THAT(outcome.out, Contains(command));
  CHECK_THAT(shell.read("r.xml"), Contains("<failure"));

  const Outcome repeat =
      shell.run("PLANTED=no_late_stall n2sim-planted" + command.substr(5) + " --json -");
  CHECK(repeat.status == 1);
  CHECK(json::parse(repeat.out)["divergence"] == failure["divergence"]);
  CHECK(shell.run(command).status == 0);

  CHECK(json::parse(shell.run(fuzz + "--jobs 1 --json -").out) == report);
  const Outcome merged = shell.run("n2sim fuzz --merge r.json");
  CHECK(merged.status == 1);
  CHECK_THAT(merged.out, Contains(command));
}

TEST_CASE("a failing program that cannot be saved is still named") {
  const Outcome outcome =
      Shell().run("mkdir fuzz-f-1-0.s; PLANTED=no_late_stall n2sim-planted fuzz --core f");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("program 0 failed, and could not be saved"));
}

TEST_CASE("saved programs keep to the instructions asked for, and repeat their runs") {
  const Shell shell;
  const Outcome outcome = shell.run(R"(
    n2sim fuzz -q --programs 3 --instructions 'MOVI, ldw,stw,br' --save few
    cat few/*.s | awk '/^    [a-z]/ { print $1 }' | sort -u | xargs
    n2sim fuzz --programs 8 --core f --save all --json - | grep -m 1 '"cycles"' | tr -dc '0-9\n'
    for file in all/*.s; do
      $(head -n 1 $file | cut -c 3-) --json - | grep -m 1 '"cycles"'
    done | tr -dc '0-9\n' | awk '{ sum += $1 } END { print sum }')");
  std::istringstream lines(outcome.out);
  std::array<std::string, 3> line;
  for (std::string& next : line) std::getline(lines, next);
  CHECK(line[0] == "addi br ldw movi stw");
  CHECK(std::stoi(line[1]) > 8000);
  CHECK(line[1] == line[2]);
}

TEST_CASE("fuzz refuses bad options, and Ctrl-C leaves a report that is no pass") {
  const Shell shell;
  shell.write("file", "");
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"--programs 0", "give 1 or more"},
           {"--jobs 0", "give 1 or more"},
           {"--shard 0/2", "K counts from 1 to 2"},
           {"--shard 3", "give K/N"},
           {"--instructions add,mov3", "'mov3' is not an instruction"},
           {"--json - --junit -", "cannot both go to standard output"},
           {"--out file/below", "cannot make this folder"},
           {"--junit missing/r.xml", "missing/r.xml"}}) {
    const Outcome outcome = shell.run("n2sim fuzz " + options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Contains(message));
  }
  const Outcome stopped = shell.run(R"(
    n2sim fuzz --programs 100000000 --save saved --json r.json --junit r.xml &
    until ls saved/*.s >/dev/null 2>&1; do sleep 0.05; done
    kill $!; wait $!)");
  CHECK(stopped.status == 130);
  CHECK(json::parse(shell.read("r.json"))["status"] == "interrupted");
  CHECK_THAT(shell.read("r.xml"), Contains("errors=\"1\""));
}

}  // namespace n2sim::test::fuzzing
