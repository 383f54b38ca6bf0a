#include "testbench/bench/loop_finder.h"

#include <algorithm>
#include <map>

namespace n2sim {
namespace {

struct BackwardBranches : Observer {
  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    const Action action = decode(retired.instruction).action;
    if (retired.valid && retired.cause == Cause::none && retired.next_pc <= retired.pc &&
        (action == Action::branch || action == Action::jump)) {
      ++taken[{retired.next_pc, retired.pc}];
    }
  }

  std::map<std::pair<Address, Address>, unsigned> taken;
};

}  // namespace

std::optional<Loop> find_loop(Bench& bench, const Run& run) {
  constexpr Cycle kLookAhead = 20'000;
  Run copy = run;
  copy.world.verdict.status = Status::running;
  BackwardBranches branches;
  bench.finish(copy, copy.world.cycle + kLookAhead, &branches);
  if (branches.taken.empty()) return std::nullopt;
  const auto most = std::ranges::max_element(branches.taken, {}, [](auto& b) { return b.second; });
  return Loop{most->first.first, most->first.second};
}

}  // namespace n2sim
