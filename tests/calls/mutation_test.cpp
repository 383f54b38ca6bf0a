// Random correct programs, each then broken in one place. What a caller gets back is judged by a
// plain reference that copies every register at every call.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "sc_model/common/decode.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

using Lines = std::vector<std::string>;

constexpr unsigned kSubroutines = 5;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  Lines program() {
    lines_ = {"_start: movia sp, 0x100000"};
    for (unsigned reg = 16; reg < 24; ++reg) add("movi r{}, {}", reg, 1000 + 4 * reg);
    add("call f0; break");
    for (unsigned i = 0; i < kSubroutines; ++i) add_subroutine(i);
    return lines_;
  }

  // Drops a save or a restore, swaps the registers of two restores, or changes a frame's size.
  void mutate(Lines& lines) {
    for (;;) {
      const std::size_t at = below(lines.size() - 1);
      std::string& line = lines[at];
      if (line.starts_with("ldw") && lines[at + 1].starts_with("ldw") && below(2) == 0) {
        std::swap_ranges(line.begin(), line.begin() + 7, lines[at + 1].begin());
      } else if (line.starts_with("ldw") || line.starts_with("stw")) {
        line = "nop";
      } else if (line.starts_with("subi sp") || line.starts_with("addi sp")) {
        line += below(2) == 0 ? " + 4" : " - 4";
      } else {
        continue;
      }
      return;
    }
  }

 private:
  unsigned below(std::size_t bound) { return random_() % bound; }

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    lines_.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  void add_subroutine(unsigned index) {
    const unsigned later = kSubroutines - 1 - index;
    const unsigned calls = later == 0 ? 0 : below(3);
    std::vector<unsigned> saved;
    if (calls != 0) saved.push_back(31);
    for (const unsigned reg : {16, 17, 20, 23, 28}) {
      if (below(2) == 0) saved.push_back(reg);
    }
    const auto size = static_cast<unsigned>(4 * (saved.size() + below(2)));
    add("f{}:", index);
    add("subi sp, sp, {}", size);
    for (unsigned i = 0; i < saved.size(); ++i) add("stw r{}, {}(sp)", saved[i], size - 4 - 4 * i);
    for (const unsigned reg : saved) {
      if (reg != 31) add("movi r{}, {}", reg, 2000 + below(1000));
    }
    for (unsigned i = 0; i < calls; ++i) add("call f{}", index + 1 + below(later));
    for (unsigned i = 0; i < saved.size(); ++i) add("ldw r{}, {}(sp)", saved[i], size - 4 - 4 * i);
    add("addi sp, sp, {}", size);
    later != 0 && below(3) == 0 ? add("jmpi f{}", index + 1 + below(later)) : add("ret");
  }

  std::mt19937 random_;
  Lines lines_;
};

struct Reference : Observer {
  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    if (!retired.valid) return;
    registers.at(number(retired.rd)) = retired.rd_value;
    const Action action = decode(retired.instruction).action;
    if (action == Action::call) at_calls.push_back(registers);
    if (action != Action::ret || harmed) return;
    for (const unsigned reg : {16, 17, 18, 19, 20, 21, 22, 23, 27, 28, 31}) {
      harmed |= at_calls.back().at(reg) != registers.at(reg);
    }
    at_calls.pop_back();
  }

  RegisterValues registers{};
  std::vector<RegisterValues> at_calls;
  bool harmed = false;
};

Setup setup_for(const Lines& lines, bool checks) {
  Setup setup = setup_of(fmt::format("{}\n", fmt::join(lines, "\n")));
  setup.sides = Sides::model;
  setup.checks = checks;
  return setup;
}

TEST_CASE("a mutation is caught whenever it changes what a caller gets back") {
  constexpr Cycle kEnough = 20'000;
  constexpr unsigned kSeeds = 1000;
  unsigned harmful = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    Generator generator(seed);
    Lines lines = generator.program();
    CAPTURE(seed);
    REQUIRE(finished(setup_for(lines, true)).world.verdict.findings.empty());

    generator.mutate(lines);
    Reference reference;
    finished(setup_for(lines, false), &reference, kEnough);
    const Run run = finished(setup_for(lines, true), nullptr, kEnough);
    const std::vector<Finding>& findings = run.world.verdict.findings;
    INFO(fmt::format("{}\n{}", fmt::join(lines, "\n"), describe(run)));
    REQUIRE(findings.empty() == !reference.harmed);
    if (!reference.harmed) continue;
    ++harmful;
    // It must be the monitor that sees it, and not a fault that follows from it.
    const auto* kind = std::ranges::find(kFindingKindNames, findings.front().kind);
    CHECK(static_cast<FindingKind>(kind - kFindingKindNames.begin()) < FindingKind::executed_data);
  }
  CHECK(harmful > kSeeds / 4);
}

}  // namespace
}  // namespace n2sim::test
