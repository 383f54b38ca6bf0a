#include "app/grade/causes.h"

#include <fmt/core.h>

#include <algorithm>

#include "sc_model/common/byte_lanes.h"
#include "testbench/bench/describe.h"

namespace n2sim::grade {
namespace {

constexpr Cycle kLongestReplay = 5'000'000;

class Writers : public Observer {
 public:
  Writers(const Mismatches& mismatches, const Console& console)
      : mismatches_(mismatches), console_(console), writers_(mismatches.size()) {}

  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    if (!retired.valid) return;
    for (std::size_t i = 0; i < writers_.size(); ++i) {
      if (writes(retired, i)) writers_[i] = retired.pc;
    }
  }

  std::optional<Address> of(std::size_t mismatch) const { return writers_[mismatch]; }

 private:
  bool writes(const Retirement& retired, std::size_t i) const {
    const auto& subject = mismatches_[i].subject;
    if (const auto* reg = std::get_if<Reg>(&subject)) return retired.rd == *reg;
    if (const auto* address = std::get_if<Address>(&subject)) {
      return retired.store &&
             *address - retired.address < size_of(decode(retired.instruction).access);
    }
    const auto* printed = std::get_if<Mismatch::Printed>(&subject);
    return printed != nullptr && !writers_[i] && console_.transcript().size() > printed->offset &&
           (retired.store || retired.cause == Cause::breakpoint);
  }

  const Mismatches& mismatches_;
  const Console& console_;
  std::vector<std::optional<Address>> writers_;
};

}  // namespace

std::string with_causes(Bench& bench, const Stage& stage, Cycle cycles,
                        const Mismatches& mismatches) {
  const auto has_cause = [&](const Mismatch& mismatch) {
    return mismatch.subject.index() != 0 && cycles <= kLongestReplay;
  };
  Run run = stage.start(stage.setup());
  Writers writers(mismatches, run.world.console);
  if (std::ranges::any_of(mismatches, has_cause)) bench.finish(run, cycles, &writers);

  std::string text;
  for (std::size_t i = 0; i < mismatches.size(); ++i) {
    text += mismatches[i].text;
    if (!has_cause(mismatches[i])) continue;
    const bool printed = std::holds_alternative<Mismatch::Printed>(mismatches[i].subject);
    if (const auto pc = writers.of(i)) {
      text += render(message_at(
          stage.program(), *pc, Severity::note,
          printed ? "the first wrong character was printed here" : "it was last written here"));
    } else {
      text += printed ? "note: the output stops short\n" : "note: no instruction wrote to it\n";
    }
  }
  return text;
}

}  // namespace n2sim::grade
