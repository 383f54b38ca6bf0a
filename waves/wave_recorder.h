// Turns a window of a run into a trace: the pins, the probes and the decoded lanes.
#pragma once

#include <functional>

#include "testbench/bench/observer.h"
#include "waves/wave_outline.h"
#include "waves/wave_writer.h"

namespace n2sim {

class Bench;
class Recording;

struct WaveRequest {
  Window window;
  // Adds every signal inside the RTL, which takes a slower replay from cycle 0.
  bool internals = false;
  // Without the decoded lanes, a trace has only numbers, which any tool can read.
  bool lanes = true;
  // Asked now and then. Once it is true, the trace is finished where it has got to.
  std::function<bool()> cut_short;
};

// Watches a run or a replay. The run must stay where it is until its last cycle has been seen.
class WaveRecorder : public Observer {
 public:
  virtual WaveOutline finish() = 0;
};

std::unique_ptr<WaveRecorder> make_wave_recorder(WaveRequest request, WaveWriter& writer);

// By a replay. The window lies within the run.
WaveOutline record_wave(Bench& bench, const Recording& recording, const World& ended,
                        const WaveRequest& request, WaveWriter& writer);

}  // namespace n2sim
