// Which wires of the five-step datapath matter in each cycle, and what they carry.
#pragma once

#include <optional>
#include <vector>

#include "sc_model/step/step_datapath.h"
#include "waves/page/archive.h"

namespace n2sim::page {

// Writes a track "wire.NAME" for each wire of script/datapath-layout.js.
class DatapathWires {
 public:
  explicit DatapathWires(Archive& archive);

  // What a cycle moved shows in the registers of the next, so this writes the cycle before `time`.
  void add(Number time, const step::Datapath& dp);

 private:
  std::vector<Track> tracks_;
  std::optional<step::Datapath> before_;
};

}  // namespace n2sim::page
