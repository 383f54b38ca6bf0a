#include "app/gdb/timeline.h"

#include <algorithm>
#include <numeric>

namespace n2sim::gdb {
namespace {

constexpr Cycle kSlice = Cycle{1} << 18;  // short enough that Ctrl-C feels immediate
constexpr Cycle kNear = Cycle{1} << 12;   // as quick to replay as a run is to copy

constexpr std::size_t kMaxSnapshots = 32;
constexpr std::size_t kMaxSnapshotPages = (std::size_t{256} << 20) / sizeof(Page);
constexpr std::size_t kMaxChangeBytes = std::size_t{64} << 20;

// The more memory a copy takes, the rarer copies are.
Cycle snapshot_spacing(const World& world) {
  constexpr Cycle kCyclesPerPage = 4'000;
  constexpr Cycle kCyclesPerCall = 100;
  return Recording::kSpacing + kCyclesPerPage * world.memory.touched_pages() +
         kCyclesPerCall * std::min<Cycle>(world.calls.depth(), calls::Monitor::kMaxFrames);
}

std::size_t size_of(const Change& change) {
  const auto* write = std::get_if<WriteMemory>(&change);
  const auto* typing = std::get_if<Typing>(&change);
  return sizeof change + (write != nullptr ? write->bytes.size() : 0) +
         (typing != nullptr && typing->text ? typing->text->size() : 0);
}

}  // namespace

Timeline::Timeline(Bench& bench, const Setup& setup, std::function<void(std::string_view)> print)
    : bench_(bench),
      setup_(debuggable(setup)),
      print_(std::move(print)),
      run_(setup_),
      injector_(bench, setup_) {
  begin_here();
}

void Timeline::begin_here() {
  changes_.clear();
  applied_ = change_bytes_ = 0;
  furthest_ = now();
  snapshots_.clear();
  snapshots_.push_back({run_});
}

void Timeline::restart() {
  run_ = Run(setup_);
  begin_here();
}

std::list<Timeline::Snapshot>::iterator Timeline::first_after(Cycle cycle) {
  return std::ranges::find_if(snapshots_,
                              [&](const Snapshot& s) { return s.run.world.cycle > cycle; });
}

void Timeline::apply_due_changes() {
  for (; applied_ < changes_.size() && changes_[applied_].cycle == now(); ++applied_) {
    apply(changes_[applied_].change, run_, injector_);
    run_.world.console.take_unshown();
  }
}

void Timeline::advance(Cycle end, Traps& traps) {
  const bool is_new = now() >= furthest_;
  end = std::min({end, now() + kSlice, is_new ? kNever : furthest_,
                  applied_ < changes_.size() ? changes_[applied_].cycle : kNever});
  traps.advance(bench_, run_, end);
  const std::string output = run_.world.console.take_unshown();
  if (is_new) print_(output);
  furthest_ = std::max(furthest_, now());
  if (!can_advance()) return;
  apply_due_changes();
  const Cycle previous = std::prev(first_after(now()))->run.world.cycle;
  if (now() - previous >= snapshot_spacing(run_.world)) take_snapshot();
}

void Timeline::seek(Cycle cycle) {
  const Snapshot& nearest = *std::prev(first_after(cycle));
  if (cycle < now() || nearest.run.world.cycle > now() || !can_advance()) {
    run_ = Run(nearest.run);
    applied_ = nearest.applied;
    apply_due_changes();
  }
  Traps none;
  const auto play_to = [&](Cycle end) {
    while (now() < end && can_advance()) advance(end, none);
  };
  // One step back is usually followed by another.
  if (cycle - now() > 4 * kNear) {
    play_to(cycle - kNear);
    take_snapshot();
  }
  play_to(cycle);
}

void Timeline::take_snapshot() {
  snapshots_.insert(first_after(now()), {run_, applied_});
  thin_snapshots();
}

// Snapshots get sparser with their distance from the present, so that the time taken to go back
// grows only with how far back it is.
void Timeline::thin_snapshots() {
  const auto pages = [&] {
    return std::accumulate(snapshots_.begin(), snapshots_.end(), std::size_t{0},
                           [](std::size_t sum, const Snapshot& s) {
                             return sum + s.run.world.memory.touched_pages();
                           });
  };
  const auto worth = [&](std::list<Snapshot>::iterator snapshot) {
    const auto at = static_cast<double>(snapshot->run.world.cycle);
    const auto gap = at - static_cast<double>(std::prev(snapshot)->run.world.cycle);
    return gap / (std::abs(at - static_cast<double>(now())) + 1);
  };
  while (snapshots_.size() > kMaxSnapshots ||
         (snapshots_.size() > 2 && pages() > kMaxSnapshotPages)) {
    auto least = std::next(snapshots_.begin());
    for (auto other = least; other != snapshots_.end(); ++other) {
      if (worth(other) < worth(least)) least = other;
    }
    snapshots_.erase(least);
  }
}

void Timeline::change(Change change) {
  apply(change, run_, injector_);
  print_(run_.world.console.take_unshown());
  for (; changes_.size() > applied_; changes_.pop_back()) {
    change_bytes_ -= size_of(changes_.back().change);
  }
  snapshots_.erase(first_after(now()), snapshots_.end());
  furthest_ = now();
  change_bytes_ += size_of(change);
  changes_.push_back({now(), std::move(change)});
  ++applied_;
  if (change_bytes_ > kMaxChangeBytes) begin_here();
}

Recording Timeline::recording(Cycle from) {
  const Cycle present = now();
  Recording made(setup_, kNever);
  seek(from);
  const auto note = [&](std::span<const Dated> some) {
    for (const Dated& dated : some) {
      made.note(dated.cycle, [this, &dated](Run& again) { apply(dated.change, again, injector_); });
    }
  };
  note(std::span(changes_).first(applied_));
  made.take_snapshot(run_);
  note(std::span(changes_).subspan(applied_));
  seek(present);
  return made;
}

}  // namespace n2sim::gdb
