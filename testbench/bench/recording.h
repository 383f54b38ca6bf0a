// Snapshots of a run and all that was typed into it: enough to watch a stretch of it again.
// That is how a waveform costs nothing until it is known which cycles it should show.
#pragma once

#include <deque>

#include "testbench/bench/bench.h"
#include "testbench/bench/window.h"

namespace n2sim {

class Recording {
 public:
  // Snapshots are at least this far apart, so that so many cycles before the end replay quickly.
  static constexpr Cycle kSpacing = Cycle{1} << 20;

  // No snapshot is taken past `last_useful`.
  Recording(Setup setup, Cycle last_useful) : setup_(std::move(setup)), last_useful_(last_useful) {}

  // Gives the run console input, or with no text the end of it, and remembers when.
  void type(Run& run, std::optional<std::string> text);

  // Remembers anything else that was done to the run from outside, in the order of the cycles.
  void note(Cycle cycle, std::function<void(Run&)> change);

  // To be called between advances. It copies the run only now and then.
  void offer_snapshot(const Run& run);
  // Of a run that has had all the changes so far.
  void take_snapshot(const Run& run);

  // Runs again on the default face, printing nothing. The window lies within the run.
  void replay(Bench& bench, Window window, const World& ended, Observer& observer) const;

 private:
  struct Change {
    Cycle cycle = 0;
    std::function<void(Run&)> apply;
  };
  struct Snapshot {
    Run run;
    std::size_t changes = 0;
  };

  void play(Bench& bench, Snapshot& snapshot, Cycle end, Observer* observer) const;

  Setup setup_;
  Cycle last_useful_;
  std::vector<Change> changes_;
  std::deque<Snapshot> snapshots_;
};

void type_into(Console& console, const std::optional<std::string>& text);

}  // namespace n2sim
