#include "waves/wave_outline.h"

#include <fmt/core.h>

#include <algorithm>

#include "waves/plain_text.h"

namespace n2sim {

Outliner::Outliner(const World& world, Cycle first)
    : world_(world),
      program_(world.setup.program),
      outline_{world.setup.core, {first, first}},
      counts_(world.calls.counts()),
      subroutine_(static_cast<Address>(world.calls.frame().entry)) {}

void Outliner::add_events(Cycle cycle) {
  const calls::Counts& now = world_.calls.counts();
  const auto entered = static_cast<Address>(world_.calls.frame().entry);
  if (now.calls != counts_.calls) {
    add({cycle, "call", entered});
    latest_call_ = cycle;
  } else if (now.tail_calls != counts_.tail_calls) {
    add({cycle, "tail call", entered});
  } else if (now.returns != counts_.returns) {
    add({cycle, "ret from", subroutine_});
    // Only a much shorter one is worth passing over the first.
    const auto& best = outline_.focus;
    if (latest_call_ && !outline_.focus_is_fault &&
        (!best || 2 * (cycle - *latest_call_) < best->to - best->from)) {
      focus_on({*latest_call_, cycle}, WaveOutline::kMaxMarkers / 2);
    }
    latest_call_.reset();
  }
  counts_ = now;

  const std::vector<Finding>& findings = world_.verdict.findings;
  for (; findings_seen_ < findings.size(); ++findings_seen_) {
    const Finding& finding = findings[findings_seen_];
    if (finding.cycle >= outline_.cycles.from) add_fault(cycle, finding.kind);
  }
}

void Outliner::add_fault(Cycle cycle, std::string_view what) {
  // It takes the place of the earliest call or return, or failing that of the earliest fault.
  if (marked_.size() == WaveOutline::kMaxMarkers) {
    const auto call = std::ranges::find_if(
        marked_, [](const Event& event) { return event.subroutine.has_value(); });
    marked_.erase(call != marked_.end() ? call : marked_.begin());
  }
  add({cycle, what});
  // A divergence makes all else that was found doubtful.
  if (outline_.focus_is_fault && what != "mismatch") return;
  outline_.focus_is_fault = true;
  focus_on({cycle, cycle}, WaveOutline::kMaxMarkers);
}

void Outliner::add(const Event& event) {
  if (recent_.size() == WaveOutline::kMaxMarkers) recent_.pop_front();
  recent_.push_back(event);
  if (marked_.size() < WaveOutline::kMaxMarkers) marked_.push_back(event);
}

void Outliner::focus_on(Window window, std::size_t events_before) {
  outline_.focus = window;
  const auto count = static_cast<std::ptrdiff_t>(std::min(recent_.size(), events_before));
  marked_.assign(recent_.end() - count, recent_.end());
}

WaveOutline Outliner::outline() const {
  WaveOutline outline = outline_;
  for (const auto& [cycle, what, subroutine] : marked_) {
    const std::string name =
        subroutine ? fmt::format(" {}", describe_address(*program_, *subroutine)) : "";
    WaveMarker marker{cycle, printable(fmt::format("{}{}", what, name)), !subroutine};
    // Two in one cycle would be drawn over each other. A fault comes after its call or return.
    if (!outline.markers.empty() && outline.markers.back().cycle == cycle) {
      const WaveMarker& earlier = outline.markers.back();
      if (earlier.fault) marker.name = fmt::format("{}, {}", earlier.name, marker.name);
      outline.markers.pop_back();
    }
    outline.markers.push_back(marker);
  }
  return outline;
}

}  // namespace n2sim
