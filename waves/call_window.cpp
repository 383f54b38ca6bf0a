#include "waves/call_window.h"

#include <fmt/core.h>

#include "testbench/bench/recording.h"

namespace n2sim {
namespace {

struct CallFinder final : Observer {
  CallFinder(Address entry, std::uint64_t nth) : subroutine(entry), wanted(nth) {}

  void on_replay(const Run& run) override { monitor = &run.world.calls; }

  void on_cycle(const CycleView& view) override {
    if (!view.leader().retirement.valid || returned) return;
    const std::uint64_t now = monitor->counts().calls + monitor->counts().tail_calls;
    if (std::exchange(entries, now) != now && monitor->frame().entry == subroutine &&
        ++found == wanted) {
      // Its fetch was when the instruction before retired, or a pipeline's length ago.
      constexpr Cycle kStages = 5;
      from = std::min(previous_retirement, view.cycle - std::min(view.cycle, kStages));
      level = monitor->level();
    } else if (found >= wanted && monitor->level() < level) {
      returned = view.cycle;
    }
    previous_retirement = view.cycle;
  }

  bool has_seen_enough() const override { return returned.has_value(); }

  Address subroutine;
  std::uint64_t wanted;
  const calls::Monitor* monitor = nullptr;
  std::uint64_t entries = 0;  // of any subroutine
  std::uint64_t found = 0;
  std::uint64_t level = 0;
  Cycle previous_retirement = 0;
  Cycle from = 0;
  std::optional<Cycle> returned;
};

}  // namespace

Address subroutine_of(const Program& program, const NthCall& call) {
  if (const std::optional<Word> address = find_symbol(program, call.subroutine)) return *address;
  throw InputError({}, fmt::format("--window: the program has no symbol '{}'", call.subroutine));
}

Window find_call(Bench& bench, const Recording& recording, const World& ended,
                 const NthCall& call) {
  CallFinder finder(subroutine_of(ended.program(), call), call.number);
  recording.replay(bench, {0, ended.cycle}, ended, finder);
  if (finder.found < call.number) {
    throw InputError({}, fmt::format("--window: the run has no call {} of {}: it made {}",
                                     call.number, call.subroutine, finder.found));
  }
  return {finder.from, finder.returned.value_or(ended.cycle)};
}

}  // namespace n2sim
