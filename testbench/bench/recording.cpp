#include "testbench/bench/recording.h"

#include <algorithm>
#include <ranges>

namespace n2sim {

void type_into(Console& console, const std::optional<std::string>& text) {
  if (text) {
    console.type(*text);
  } else {
    console.close_input();
  }
}

void Recording::type(Run& run, std::optional<std::string> text) {
  type_into(run.world.console, text);
  note(run.world.cycle,
       [text = std::move(text)](Run& again) { type_into(again.world.console, text); });
}

void Recording::note(Cycle cycle, std::function<void(Run&)> change) {
  changes_.push_back({cycle, std::move(change)});
}

void Recording::offer_snapshot(const Run& run) {
  // The more memory a copy takes, the rarer copies are.
  constexpr Cycle kCyclesPerPage = 20'000;
  const Cycle previous = snapshots_.empty() ? 0 : snapshots_.back().run.world.cycle;
  const Cycle due = previous + kSpacing + kCyclesPerPage * run.world.memory.touched_pages();
  if (run.world.cycle < due || run.world.cycle > last_useful_ || !run.world.running()) return;
  take_snapshot(run);
}

void Recording::take_snapshot(const Run& run) {
  if (snapshots_.size() == 2) snapshots_.pop_front();
  snapshots_.push_back({run, changes_.size()});
}

void Recording::play(Bench& bench, Snapshot& snapshot, Cycle end, Observer* observer) const {
  World& world = snapshot.run.world;
  constexpr Cycle kWatchedSlice = Cycle{1} << 14;
  while (world.running() && world.cycle < end) {
    const auto next_change = [&] {
      return snapshot.changes < changes_.size() ? changes_[snapshot.changes].cycle : kNever;
    };
    if (next_change() == world.cycle) changes_[snapshot.changes++].apply(snapshot.run);
    const Cycle pause = observer == nullptr ? end : std::min(end, world.cycle + kWatchedSlice);
    bench.advance(snapshot.run, std::min(pause, next_change()), observer);
    world.console.take_unshown();
    if (observer != nullptr && observer->has_seen_enough()) return;
  }
}

void Recording::replay(Bench& bench, Window window, const World& ended, Observer& observer) const {
  const auto early_enough = [&](const Snapshot& s) { return s.run.world.cycle <= window.from; };
  const auto found = std::ranges::find_if(std::views::reverse(snapshots_), early_enough);
  Snapshot snapshot = found != snapshots_.rend() ? *found : Snapshot{Run(setup_)};

  play(bench, snapshot, window.from, nullptr);
  observer.on_replay(snapshot.run);
  play(bench, snapshot, std::min(window.to + 1, ended.cycle), &observer);
  if (window.to < ended.cycle || observer.has_seen_enough()) return;
  snapshot.run.world.inputs_at_divergence = ended.inputs_at_divergence;
  snapshot.run.conclude(Status::limit, &observer);
}

}  // namespace n2sim
