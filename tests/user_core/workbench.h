// The example cores in a folder of their own, with changes planted in them. All the changes to one
// core share a build: an extra input, `variant`, chooses among them.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test {

inline const std::string kQueens = "--rtl verilog --top queens --ports queens";
inline const std::string kEpfl = "--rtl verilog --top epfl --ports epfl";
inline const std::string kPipelined = "--rtl verilog --top pipelined";
inline const std::string kQueensVhdl = "--rtl vhdl --top queens --ports queens";
inline const std::string kEpflVhdl = "--rtl vhdl --top epfl --ports epfl";

// Where `right` stands in `file`, variant N has the expression `wrong`.
struct Change {
  std::string file;
  std::string right;
  std::string wrong;
};

class Workbench : public Shell {
 public:
  Workbench() {
    setenv("N2SIM_CACHE", N2SIM_TEST_CACHE, 1);
    copy(N2SIM_SOURCE_DIR "/examples/cores", path(), std::filesystem::copy_options::recursive);
  }

  void replace(const std::string& file, const std::string& old_text,
               const std::string& new_text) const {
    std::string text = read(file);
    const std::size_t at = text.rfind(old_text);
    INFO(old_text);
    REQUIRE(at != std::string::npos);
    write(file, text.replace(at, old_text.size(), new_text));
  }

  // Variants are numbered from 1.
  template <class Changes>
  void plant(const std::string& top, const Changes& changes) {
    top_ = top;
    replace("verilog/" + top + ".v", "module " + top + " (",
            "module " + top + " (input wire [7:0] variant,");
    unsigned number = 0;
    for (const Change& change : changes) {
      replace("verilog/" + change.file, change.right,
              "(" + top + ".variant == " + std::to_string(++number) + " ? (" + change.wrong +
                  ") : (" + change.right + "))");
    }
  }

  // The options for a variant of the planted core; 0 is the core as it was.
  std::string variant(std::size_t number, const std::string& more_of_map = "") const {
    write("map.toml", "version = 1\npreset = '" + (top_ == "pipelined" ? "n2sim" : top_) + "'\n" +
                          more_of_map + "\n[tie]\nvariant = " + std::to_string(number) + "\n");
    return "--rtl verilog --top " + top_ + " --ports map.toml";
  }

  // Runs n2sim with a report, to which this adds "exit", "out" and "err".
  nlohmann::json n2sim(const std::string& arguments) const {
    const Outcome outcome = run("rm -f report.json; n2sim " + arguments + " --json report.json");
    UNSCOPED_INFO("n2sim " << arguments << "\n" << outcome.err);
    auto report = nlohmann::json::parse(read("report.json"));
    report.update({{"exit", outcome.status}, {"out", outcome.out}, {"err", outcome.err}});
    return report;
  }

  // `|` stands for the end of a line.
  nlohmann::json cosim(std::string program, const std::string& options) const {
    std::ranges::replace(program, '|', '\n');
    write("program.s", program + "\n");
    return n2sim("cosim program.s " + options);
  }

 private:
  std::string top_;
};

inline bool mentions(const nlohmann::json& text, const std::string& part) {
  return text.get<std::string>().contains(part);
}

// The instructions that a conformance report gives this result.
inline std::string with_result(const nlohmann::json& report, const std::string& result) {
  std::string names;
  for (const auto& row : report.at("conformance")) {
    if (row["result"] == result)
      names += (names.empty() ? "" : " ") + row["instruction"].get<std::string>();
  }
  return names;
}

}  // namespace n2sim::test
