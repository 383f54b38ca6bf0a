// The log that the Konata pipeline viewer reads (Kanata format, version 4).
#pragma once

#include <ostream>

#include "assembler/program.h"
#include "waves/stage_tracker.h"

namespace n2sim {

class KonataLog : public StageTracker {
 public:
  KonataLog(std::ostream& out, const Program& program) : out_(out), program_(program) {}

 private:
  void begin_cycle(Cycle cycle) override;
  void enter(Id id, Address pc, Word word) override;
  void occupy(Id id, char stage, bool again) override;
  void leave(Id id, bool flushed) override;

  std::ostream& out_;
  const Program& program_;
  bool started_ = false;
  std::uint64_t retired_ = 0;
};

}  // namespace n2sim
