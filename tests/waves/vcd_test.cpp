// The waveform and its layout, read back from the files that the command writes.
#include <map>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test {
namespace {

using Catch::Matchers::Contains;

// The comment at the top of planted_faults_test.cpp has this program's cycles.
constexpr const char* kProgram = " '" N2SIM_SOURCE_DIR "/tests/lock_step/planted.s'";

class Vcd {
 public:
  explicit Vcd(const std::string& file) {
    std::istringstream in(file);
    read_header(in);
    for (std::string word; in >> word;) {
      if (word[0] == '#') {
        const std::uint64_t time = std::stoull(word.substr(1));
        if (time < end) throw std::runtime_error("time goes back to " + word);
        end = time;
      } else if (word[0] == 'b' || word[0] == 's') {
        std::string code;
        in >> code;
        changes_.at(code)[end] = word.substr(1);
      } else if (word[0] != '$') {
        changes_.at(word.substr(1))[end] = word.substr(0, 1);
      }
    }
  }

  bool has(const std::string& name) const { return codes_.contains(name); }
  std::uint64_t start() const { return changes_.at(codes_.at("bench.clk")).begin()->first; }

  std::uint64_t number(const std::string& name, std::uint64_t cycle, unsigned offset = 0) const {
    return std::stoull(at(name, 10 * cycle + offset), nullptr, 2);
  }

  std::string text(const std::string& name, std::uint64_t cycle) const {
    std::string text = at(name, 10 * cycle);
    for (std::size_t i = 0; (i = text.find("\\040")) != std::string::npos;) text.replace(i, 4, " ");
    return text;
  }

  std::uint64_t end = 0;

 private:
  void read_header(std::istream& in) {
    std::string scope;
    for (std::string word; in >> word && word != "$enddefinitions";) {
      if (word == "$scope") in >> word >> scope;
      if (word != "$var") continue;
      std::string code;
      std::string name;
      std::string range;
      in >> word >> word >> code >> name >> range;
      name.insert(0, scope + ".");
      codes_[name] = code;
      if (range != "$end") codes_[name + range] = code;
      if (!changes_.try_emplace(code).second) throw std::runtime_error("two signals are " + code);
    }
  }

  std::string at(const std::string& name, std::uint64_t time) const {
    const auto& changes = changes_.at(codes_.at(name));
    const auto after = changes.upper_bound(time);
    if (after == changes.begin()) throw std::runtime_error(name + " has no value yet");
    return std::prev(after)->second;
  }

  std::map<std::string, std::string> codes_;
  std::map<std::string, std::map<std::uint64_t, std::string>> changes_;
};

Vcd wave_of(const Shell& shell, const std::string& command, int status = 0) {
  const Outcome outcome = shell.run(command + kProgram + " --wave w.vcd");
  INFO(command << '\n' << outcome.err);
  REQUIRE(outcome.status == status);
  return Vcd(shell.read("w.vcd"));
}

}  // namespace

TEST_CASE("the waveform of step shows a call and its ret") {
  const std::string command = GENERATE("n2sim cosim", "n2sim cosim --pin-level");
  const std::string side = GENERATE("model.", "rtl.");
  const Shell shell;
  const Vcd vcd = wave_of(shell, command);
  CHECK(vcd.text(side + "instruction", 10) == "call leaf");
  CHECK(vcd.text(side + "instruction", 14) == "call leaf");
  CHECK(vcd.text(side + "step_name", 12) == "T3");
  CHECK(vcd.number(side + "PC", 12) == 0x0c);
  CHECK(vcd.number(side + "PC", 13) == 0x2c);
  CHECK(vcd.number(side + "PC_Temp", 13) == 0x0c);
  CHECK(vcd.number(side + "RY", 14) == 0x0c);
  CHECK(vcd.text(side + "transfer", 14) == "r31<-RY");
  CHECK(vcd.number(side + "r31_ra", 14) != 0x0c);
  CHECK(vcd.number(side + "r31_ra", 15) == 0x0c);
  CHECK(vcd.text(side + "instruction", 25) == "ret");
  CHECK(vcd.number(side + "RA", 27) == 0x0c);
  CHECK(vcd.number(side + "PC", 28) == 0x0c);
  CHECK(vcd.number(side + "data_address", 33) == 0x100);
  CHECK(vcd.number(side + "data_byteenable", 33) == 0b0010);
  CHECK(vcd.number("bench.data_readdata", 38) == 0x5a00);
  CHECK(vcd.number(side + "r27_sp", 0) == 64 << 20);
  for (unsigned cycle = 0; cycle <= 90; ++cycle) {
    CAPTURE(cycle);
    CHECK(vcd.number("bench.cycle", cycle) == cycle);
    CHECK(vcd.number("bench.clk", cycle) == 1);
    CHECK(vcd.number("bench.clk", cycle, 5) == 0);
    CHECK(vcd.number("bench.mismatch", cycle) == 0);
    CHECK(vcd.number(side + "step", cycle) == cycle % 5 + 1);
    CHECK(vcd.number(side + "link_write", cycle) == (cycle == 14));
    CHECK(vcd.number(side + "data_write", cycle) == (cycle == 33));
  }
  CHECK(vcd.end == 910);
}

TEST_CASE("the waveform of f shows each stage, stall and flush") {
  const Shell shell;
  const Vcd vcd = wave_of(shell, "n2sim cosim --core f");
  for (const std::string side : {"model.", "rtl."}) {
    unsigned cycle = 3;
    for (const char* stage : {"F", "D", "E", "M", "A"}) {
      CHECK(vcd.text(side + stage, cycle++) == "call leaf");
    }
    CHECK(vcd.number(side + "instr_address", 4) == 0x2c);
    CHECK(vcd.number(side + "link_write", 7) == 1);
    CHECK(vcd.number(side + "r31_ra", 8) == 0x0c);
    CHECK(vcd.text(side + "flush_cause", 9) == "register jump");
    CHECK(vcd.text(side + "stall_cause", 14) == "late result");
    CHECK(vcd.text(side + "stall_cause", 15) == " ");
    CHECK(vcd.text(side + "flush_cause", 21) == "misprediction");
  }
}

TEST_CASE("a window holds just its cycles, with the state that they began in") {
  const Shell shell;
  const Vcd vcd = wave_of(shell, "n2sim cosim --window 26:33");
  CHECK(vcd.start() == 260);
  CHECK(vcd.end == 340);
  CHECK(vcd.number("rtl.r31_ra", 26) == 0x0c);
  CHECK(vcd.number("model.data_write", 33) == 1);
}

TEST_CASE("the waveform of a divergence ends on it, and the layout marks it") {
  const auto [options, cycle] = GENERATE(table<std::string, std::uint64_t>({
      {"PLANTED=link_off_by_four n2sim-planted cosim", 14},
      {"PLANTED=wrong_byte_lane n2sim-planted cosim", 33},
      {"PLANTED=wrong_file_write n2sim-planted cosim", 45},
      {"PLANTED=no_late_stall n2sim-planted cosim --core f", 13},
      {"PLANTED=ret_from_field_b n2sim-planted cosim --core f", 9},
  }));
  CAPTURE(options);
  const Shell shell;
  const Vcd vcd = wave_of(shell, options, 1);
  CHECK(vcd.number("bench.mismatch", cycle - 1) == 0);
  CHECK(vcd.number("bench.mismatch", cycle) == 1);
  CHECK(vcd.end == 10 * (cycle + 1));
  CHECK_THAT(shell.read("w.gtkw"), Contains(" " + std::to_string(10 * cycle) + " -1 "));
}

TEST_CASE("every signal that the layout names is in the waveform") {
  const std::string command = GENERATE("n2sim cosim", "n2sim run", "n2sim run --rtl-only");
  const std::string core = GENERATE("step", "e", "f");
  const Shell shell;
  const Vcd vcd = wave_of(shell, command + " --core " + core);
  std::istringstream layout(shell.read("w.gtkw"));
  unsigned signals = 0;
  for (std::string line; std::getline(layout, line);) {
    if (line.find_first_of("[@*-") == 0) continue;
    CAPTURE(command, core, line);
    CHECK(vcd.has(line));
    ++signals;
  }
  CHECK(signals > 20);
  CHECK(vcd.has("model.r31_ra") == (command != "n2sim run --rtl-only"));
  CHECK(vcd.has("rtl.r31_ra") == (command != "n2sim run"));
  CHECK_THAT(shell.read("w.gtkw"), Contains("w.vcd\""));
}

}  // namespace n2sim::test
