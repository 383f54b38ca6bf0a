// What a trace holds, and where in it a viewer should open.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "testbench/bench/window.h"
#include "testbench/bench/world.h"
#include "waves/wave_writer.h"

namespace n2sim {

// At the start of the cycle in which an instruction has retired, or a fault has shown.
struct WaveMarker {
  Cycle cycle = 0;
  std::string name;  // "call A", "ret from A", "tail call A", a kind of finding, or "mismatch"
  bool fault = false;
};

struct WaveOutline {
  static constexpr std::size_t kMaxMarkers = 26;  // GTKWave's A to Z

  CoreKind core = CoreKind::step;

  Window cycles;
  std::vector<WaveVariable> variables;
  // The first fault, if the trace holds one; or else the call that is soonest followed by its ret.
  std::optional<Window> focus;
  bool focus_is_fault = false;
  std::vector<WaveMarker> markers;     // round the focus, in order
  std::vector<std::string> differing;  // the signals in which the two cores diverge
};

// Makes the outline as a replay goes by.
class Outliner {
 public:
  // `world` must stay where it is while cycles are added.
  Outliner(const World& world, Cycle first);

  void add_cycle(Cycle cycle) {
    outline_.cycles.to = cycle;
    const calls::Counts& now = world_.calls.counts();
    if (now.calls != counts_.calls || now.returns != counts_.returns ||
        now.tail_calls != counts_.tail_calls || world_.verdict.findings.size() != findings_seen_) {
      add_events(cycle);
    }
    subroutine_ = static_cast<Address>(world_.calls.frame().entry);
  }
  void add_mismatch(Cycle cycle) { add_fault(cycle, "mismatch"); }

  WaveOutline outline() const;

 private:
  struct Event {
    Cycle cycle = 0;
    std::string_view what;
    std::optional<Address> subroutine;  // none for a fault
  };

  void add_events(Cycle cycle);
  void add_fault(Cycle cycle, std::string_view what);
  void add(const Event& event);
  void focus_on(Window window, std::size_t events_before);

  const World& world_;
  std::shared_ptr<const Program> program_;
  WaveOutline outline_;
  calls::Counts counts_;
  Address subroutine_;
  std::size_t findings_seen_ = 0;
  std::optional<Cycle> latest_call_;
  std::deque<Event> recent_;
  std::vector<Event> marked_;
};

}  // namespace n2sim
