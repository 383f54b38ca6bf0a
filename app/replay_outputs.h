// The outputs that show a window of cycles, made by a replay once the run is over:
// --wave with its layouts, --html, --pipeline and --konata. Only a trace from cycle 0 is written
// as the run goes, since it may be as long as the run.
#pragma once

#include "app/options.h"
#include "app/outputs.h"
#include "testbench/bench/recording.h"
#include "waves/wave_recorder.h"

namespace n2sim {

class ReplayOutputs {
 public:
  // Opens the files, so that a bad path, name or option is refused before the run.
  ReplayOutputs(const Options& options, const Program& program, Outputs& outputs);

  // Lock step may have a divergence to show.
  bool needs_recording() const { return any() || options_.setup.sides == Sides::both; }

  // For the run itself; null if all is left to replays.
  Observer* watcher() { return live_.get(); }

  // Gives lines for the summary. Throws InputError if the run never reached the window.
  std::string write(Bench& bench, const Recording& recording, const Run& ended);

  // With --open, once the files have been committed. Gives a warning for each that fails.
  std::string open_viewers() const;

 private:
  struct TraceFile {
    Options::Path path;
    std::unique_ptr<WaveWriter> writer;
    // Null where an earlier trace has the same name but for its extension.
    std::ostream* gtkwave = nullptr;
    std::ostream* surfer = nullptr;
  };
  struct DiagramFile {
    Options::Path path;
    std::ostream* out = nullptr;
  };
  class Replay;

  bool any() const {
    return !traces_.empty() || !diagrams_.empty() || page_ != nullptr || chart_ != nullptr ||
           konata_ != nullptr;
  }

  void add_wave(const Options::Path& path, Outputs& outputs);
  std::string write_diagrams(const Replay& replay) const;
  std::string write_trace(const Replay& replay, const TraceFile& trace) const;

  const Options& options_;
  std::vector<TraceFile> traces_;
  std::unique_ptr<WaveRecorder> live_;  // of the first trace
  std::vector<DiagramFile> diagrams_;
  std::vector<Options::Path> viewable_;
  std::ostream* page_ = nullptr;
  std::ostream* chart_ = nullptr;
  std::ostream* konata_ = nullptr;
};

// The cycles that led to the divergence, as a diagram in text; empty if there was none.
std::string divergence_diagram(Bench& bench, const Recording& recording, const World& ended);

}  // namespace n2sim
