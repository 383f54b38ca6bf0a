// The outputs that show a window of cycles, made by a replay once the run is over:
// --wave with its layout, --pipeline and --konata.
#pragma once

#include "app/options.h"
#include "app/outputs.h"
#include "testbench/bench/recording.h"

namespace n2sim {

class ReplayOutputs {
 public:
  // Opens the files, so that a bad path is refused before the run.
  ReplayOutputs(const Options& options, Outputs& outputs);

  bool any() const { return wave_ != nullptr || chart_ != nullptr || konata_ != nullptr; }

  // Gives lines for the summary. Throws InputError if the run never reached the window.
  std::string write(Bench& bench, const Recording& recording, const World& ended);

 private:
  const Options& options_;
  std::filesystem::path layout_path_;
  std::ostream* wave_ = nullptr;
  std::ostream* layout_ = nullptr;
  std::ostream* chart_ = nullptr;
  std::ostream* konata_ = nullptr;
};

}  // namespace n2sim
