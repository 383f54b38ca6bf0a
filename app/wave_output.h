// --wave: the waveform and its layout, made by a replay once the run is over.
#pragma once

#include "app/options.h"
#include "app/outputs.h"
#include "testbench/bench/recording.h"

namespace n2sim {

// The cycles to show of a run that stopped in cycle `last`: those asked for, or else the last
// `most`. Throws InputError if the run never reached them.
Window window_of(const std::optional<Window>& asked, Cycle last, Cycle most);

class WaveOutput {
 public:
  // Opens the files, so that a bad path is refused before the run.
  WaveOutput(const Options& options, Outputs& outputs);

  // Gives a line for the summary.
  std::string write(Bench& bench, const Recording& recording, const World& ended);

 private:
  const Options& options_;
  std::filesystem::path layout_path_;
  std::ostream& wave_;
  std::ostream& layout_;
};

}  // namespace n2sim
