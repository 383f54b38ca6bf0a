// Drives a run in slices, and between them moves text to and from the host.
#pragma once

#include <ostream>

#include "app/terminal.h"
#include "testbench/bench/recording.h"

namespace n2sim {

struct Session {
  Bench& bench;
  Run& run;
  std::optional<Cycle> max_cycles;  // if the user gave one
  std::ostream* echo = nullptr;     // for what the program prints
  Observer* observer = nullptr;
  Recording* recording = nullptr;
  bool take_snapshots = false;
  bool show_progress = true;
  Observer* watcher =
      nullptr;  // as of a replay: the run goes on without it once it has seen enough
};

// Up to and including Run::conclude().
void drive(const Session& session);

}  // namespace n2sim
