// A trace as GTKWave's own tools read it.
#pragma once

#include <map>
#include <set>

#include "tests/support/command.h"

namespace n2sim::test {

class Trace {
 public:
  // A VCD file goes through GTKWave's reader too, on its way to FST and back.
  Trace(const Shell& shell, const std::string& file) {
    const Outcome outcome = shell.run(
        file.ends_with(".fst") ? "fst2vcd " + file
                               : "vcd2fst " + file + " back.fst >/dev/null && fst2vcd back.fst");
    if (outcome.status != 0) throw std::runtime_error("cannot read " + file + ": " + outcome.err);
    std::istringstream in(outcome.out);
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

  // With or without its range of bits.
  bool has(const std::string& name) const { return codes_.contains(name); }
  std::uint64_t start() const { return changes_.at(codes_.at("bench.clk")).begin()->first; }

  std::uint64_t number(const std::string& name, std::uint64_t cycle, unsigned offset = 0) const {
    return std::stoull(at(name, 10 * cycle + offset), nullptr, 2);
  }

  std::string text(const std::string& name, std::uint64_t cycle) const {
    std::string text = at(name, 10 * cycle);
    for (std::size_t i = 0; (i = text.find('\\', i)) != std::string::npos; ++i) {
      const bool octal = std::isdigit(text[i + 1]) != 0;
      const int c = octal ? std::stoi(text.substr(i + 1, 3), nullptr, 8) : text[i + 1];
      text.replace(i, octal ? 4 : 2, 1, static_cast<char>(c));
    }
    return text;
  }

  // The first signal and time at which `whole` has another value than this; empty if there is none.
  std::string difference_from(const Trace& whole) const {
    for (const std::string& name : names) {
      for (std::uint64_t time = start(); time < end; time += 5) {
        if (at(name, time) != whole.at(name, time)) return name + " at " + std::to_string(time);
      }
    }
    return {};
  }

  std::set<std::string> names;
  std::uint64_t end = 0;

 private:
  void read_header(std::istream& in) {
    std::string scope;
    for (std::string word; in >> word && word != "$enddefinitions";) {
      if (word == "$scope" && in >> word >> word) scope += word + ".";
      if (word == "$upscope") scope.erase(scope.rfind('.', scope.size() - 2) + 1);
      if (word != "$var") continue;
      std::string code;
      std::string name;
      std::string range;
      in >> word >> word >> code >> name >> range;
      name.insert(0, scope);
      if (!names.insert(name).second) throw std::runtime_error("two signals are " + name);
      codes_[name] = code;
      if (range != "$end") codes_[name + range] = code;
      if (!changes_.try_emplace(code).second) throw std::runtime_error("two signals are " + code);
    }
  }

  const std::string& at(const std::string& name, std::uint64_t time) const {
    const auto& changes = changes_.at(codes_.at(name));
    const auto after = changes.upper_bound(time);
    if (after == changes.begin()) throw std::runtime_error(name + " has no value yet");
    return std::prev(after)->second;
  }

  std::map<std::string, std::string> codes_;
  std::map<std::string, std::map<std::uint64_t, std::string>> changes_;
};

// The comment at the top of planted_faults_test.cpp has this program's cycles.
inline const std::string kPlanted = " '" N2SIM_SOURCE_DIR "/tests/lock_step/planted.s'";

// On step, its instruction number N takes cycles 5N to 5N + 4:
//    0 movi   1 call double   2 add   3 ret   4 mov   5 call quadruple   6 subi   7 stw ra
//    8 call double   9 add   10 ret   11 mov   12 ldw ra   13 addi   14 jmpi double   15 add
//   16 ret   17 break
inline const std::string kExample = " '" N2SIM_SOURCE_DIR "/examples/call_and_return.s'";

inline std::string shared_file(const std::string& name) {
  return " '" N2SIM_SOURCE_DIR "/testbench/programs/" + name + "'";
}

}  // namespace n2sim::test
