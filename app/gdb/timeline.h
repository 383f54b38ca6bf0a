// A run that can be taken to any of its cycles, by replay from snapshots. The changes that GDB has
// made are part of it: a run at some cycle has had all those of that cycle and before.
#pragma once

#include <list>

#include "app/gdb/changes.h"
#include "testbench/bench/recording.h"

namespace n2sim::gdb {

class Timeline {
 public:
  // `print` gets the program's output, once: not again when the same cycles are replayed.
  Timeline(Bench& bench, const Setup& setup, std::function<void(std::string_view)> print);

  Run& run() { return run_; }
  Cycle now() const { return run_.world.cycle; }
  Cycle beginning() const { return snapshots_.front().run.world.cycle; }
  // Not once the program has ended, or waits for input in a semihosted read.
  bool can_advance() const { return run_.world.running() && !run_.world.blocked_request; }

  // A short way towards `end`, and no further than the first of `traps`.
  void advance(Cycle end, Traps& traps);
  // To a cycle between beginning() and the furthest that the run has reached.
  void seek(Cycle cycle);

  // What lay ahead is forgotten, since it may now go otherwise. Throws as apply() does.
  void change(Change change);
  void restart();

  // For the outputs that replay the cycles from `from` to the present.
  Recording recording(Cycle from);

 private:
  struct Dated {
    Cycle cycle = 0;
    Change change;
  };
  struct Snapshot {
    Run run;
    std::size_t applied = 0;  // of the changes
  };

  std::list<Snapshot>::iterator first_after(Cycle cycle);
  void apply_due_changes();
  void take_snapshot();
  void thin_snapshots();
  void begin_here();

  Bench& bench_;
  Setup setup_;
  std::function<void(std::string_view)> print_;
  Run run_;
  Injector injector_;
  std::vector<Dated> changes_;
  std::size_t applied_ = 0;
  std::list<Snapshot> snapshots_;  // by cycle; never empty
  Cycle furthest_ = 0;
  std::size_t change_bytes_ = 0;
};

}  // namespace n2sim::gdb
