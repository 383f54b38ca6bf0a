// Replays a window of a run into a trace: the pins, the probes and the decoded lanes.
#pragma once

#include <functional>

#include "waves/wave_outline.h"
#include "waves/wave_writer.h"

namespace n2sim {

class Bench;
class Recording;

struct WaveRequest {
  Window window;   // within the run
  Cycle last = 0;  // the cycle that the run stopped in
  // Adds every signal inside the RTL, which takes a slower replay from cycle 0.
  bool internals = false;
  // Without the decoded lanes, a trace has only numbers, which any tool can read.
  bool lanes = true;
  // Asked now and then. Once it is true, the trace is finished where it has got to.
  std::function<bool()> cut_short;
};

WaveOutline record_wave(Bench& bench, const Recording& recording, const WaveRequest& request,
                        WaveWriter& writer);

}  // namespace n2sim
