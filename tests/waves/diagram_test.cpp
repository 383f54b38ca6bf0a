// The timing diagram in its three forms.
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/waves/trace.h"

namespace n2sim::test {
namespace {

nlohmann::json wavedrom_row(const nlohmann::json& diagram, const std::string& name) {
  for (const nlohmann::json& row : diagram["signal"]) {
    if (row["name"] == name) return row;
  }
  throw std::runtime_error("there is no row " + name);
}

// "ROW COLUMN" for each end of each arrow.
std::vector<std::string> wavedrom_arrows(const nlohmann::json& diagram) {
  std::vector<std::string> ends;
  for (const std::string edge : diagram["edge"]) {
    for (const char node : {edge[0], edge[3]}) {
      for (const nlohmann::json& row : diagram["signal"]) {
        const std::size_t column = row.value("node", "").find(node);
        if (column == std::string::npos) continue;
        ends.push_back(row["name"].get<std::string>() + " " + std::to_string(column));
      }
    }
  }
  return ends;
}

}  // namespace

TEST_CASE("the three forms of a diagram show the same call and ret") {
  const Shell shell;
  const Outcome outcome = shell.run(
      "n2sim cosim -q --window double --wave - --wave d.txt --wave d.json --wave d.svg" + kExample);
  REQUIRE(outcome.status == 0);
  CHECK(outcome.out == shell.read("d.txt"));
  CHECK_THAT(outcome.out, Catch::Contains("call double --> ra (r31) = 0x8 in cycle 10\n") &&
                              Catch::Contains("ret --> PC = 0x8 in cycle 18\n"));

  const auto json = nlohmann::json::parse(shell.read("d.json"));
  CHECK(json["head"]["tock"] == 5);
  CHECK(wavedrom_row(json, "clk")["wave"] == "p...............");
  CHECK(wavedrom_row(json, "link write")["wave"] == "0...10..........");
  CHECK(wavedrom_row(json, "PC")["wave"] == "44.4..4....4.4..");
  CHECK(wavedrom_row(json, "PC")["data"] ==
        nlohmann::json{"0x4", "0x8", "0x14", "0x18", "0x1c", "0x8"});
  CHECK(wavedrom_arrows(json) ==
        std::vector<std::string>{"instruction 0", "ra (r31) 5", "instruction 10", "PC 13"});

  const std::string svg = shell.read("d.svg");
  for (const std::string text : {"call double", "ret", "0x14", "link to ra", "PC from ra"}) {
    CHECK_THAT(svg, Catch::Contains(">" + text + "</text>"));
  }
}

TEST_CASE("a diagram of f shows no address in a cycle with no fetch") {
  const Shell shell;
  shell.write("a.s", "nop\n_start: ldw r2, 0(zero)\nadd r2, r2, r2\nnop\nnop\nnop\nbreak\n");
  shell.run("n2sim cosim --core f a.s --window 1:8 --wave d.json");
  const auto row = wavedrom_row(nlohmann::json::parse(shell.read("d.json")), "PC (fetch)");
  CHECK_THAT(row["data"].dump(), Catch::Contains("0x14") && !Catch::Contains("\"0x0\""));
}

TEST_CASE("on every core and bus, each arrow ends on the return address") {
  const std::string options =
      GENERATE("--core e", "--core f", "--core f --return-predictor", "--wait-states random",
               "--core f --wait-states random", "--core f --wait-states 2");
  const Shell shell;
  const Outcome outcome =
      shell.run("n2sim cosim -q --wave - --window 0: " + options + kExample +
                R"sh( | sed -n 's/^  \([a-z]*\).* --> .* = \(.*\) in .*/\1 \2/p' | sort)sh");
  CAPTURE(options);
  CHECK(outcome.out == "call 0x10\ncall 0x28\ncall 0x8\nret 0x10\nret 0x28\nret 0x8\n");
}

TEST_CASE("a symbol's name stays text") {
  const Shell shell;
  shell.write("a.s", "_start: call NAME_TO_PATCH\nbreak\nNAME_TO_PATCH: nop\nnop\nret\n");
  shell.run("n2sim asm a.s -o a.elf");
  std::string elf = shell.read("a.elf");
  const std::string name = "<b>&\"\\\n\xff\x1b;\xc3\xa9#";
  for (std::size_t at = 0; (at = elf.find("NAME_TO_PATCH")) != std::string::npos;) {
    elf.replace(at, name.size(), name);
  }
  shell.write("a.elf", elf);
  REQUIRE(
      shell.run("n2sim run a.elf --wave d.svg --wave d.json --wave d.txt --wave w.vcd --wave w.fst")
          .status == 0);

  const std::string shown = "<b>&\"\\???;\xc3\xa9#";
  CHECK_THAT(shell.read("d.txt"), Catch::Contains("|" + shown));
  CHECK_THAT(shell.read("d.svg"),
             Catch::Contains(">&lt;b&gt;&amp;&quot;\\???;\xc3\xa9#<") && !Catch::Contains("<b>"));
  CHECK(wavedrom_row(nlohmann::json::parse(shell.read("d.json")), "subroutine")["data"][1] ==
        "<\u200b" + shown.substr(1));
  CHECK(Trace(shell, "w.vcd").text("bench.subroutine", 5) == shown);
  CHECK(Trace(shell, "w.fst").text("bench.subroutine", 5) == shown);
  CHECK_THAT(shell.read("w.gtkw"), Catch::Contains("[markername] Acall " + shown + "\n"));
  CHECK(shell.read("w.sucl").find_first_of(";#") == std::string::npos);
}

TEST_CASE("the report of a divergence draws the cycles that led to it") {
  const auto [fault, model, rtl] = GENERATE(table<std::string, std::string, std::string>({
      {"link_off_by_four", "|0x5a |0xc\n", "|0x5a |0x10\n"},
      {"wrong_file_write", "model r11 |0x5a01\n", "RTL r11 |0x80005a01\n"},
  }));
  const Shell shell;
  const Outcome outcome =
      shell.run("PLANTED=" + fault + " n2sim-planted cosim" + kPlanted + " 2>&1 | tr -s ' '");
  CHECK_THAT(outcome.out,
             Catch::Contains(model) && Catch::Contains(rtl) && Catch::Contains("^ mismatch"));
}

TEST_CASE("a diagram of one cycle, or of a long run's end, can be drawn") {
  const std::string core = GENERATE("step", "f");
  const Shell shell;
  shell.write("a.s", "_start: nop\nbr _start\n");
  const std::string command =
      "n2sim run a.s --max-cycles 5000 --wave d.svg --wave d.json --wave - --core " + core;
  CHECK_THAT(shell.run(command).out, Catch::Contains("diagram of cycles 4900 to 5000 only"));
  CHECK_THAT(shell.run(command + " --window 0:0").out,
             Catch::Contains("diagram of cycles 0 to 0\n"));
  CHECK(wavedrom_row(nlohmann::json::parse(shell.read("d.json")), "clk")["wave"] == "p");
}

}  // namespace n2sim::test
