// The textbook chart as text: a row for each instruction and a column for each cycle.
#pragma once

#include <deque>
#include <ostream>

#include "assembler/program.h"
#include "waves/stage_tracker.h"

namespace n2sim {

class PipelineChart : public StageTracker {
 public:
  PipelineChart(std::ostream& out, const Program& program) : out_(out), program_(program) {}

 private:
  struct Row {
    std::string label;
    Cycle first = 0;
    std::string cells;
    bool complete = false;
  };

  void begin_cycle(Cycle cycle) override { cycle_ = cycle; }
  void enter(Id id, Address pc, Word word) override;
  void occupy(Id id, char stage, bool again) override;
  void leave(Id id, bool flushed) override;
  void end() override;
  void print_first_row();

  std::ostream& out_;
  const Program& program_;
  Cycle cycle_ = 0;
  std::deque<Row> rows_;
  Id first_id_ = 0;
  std::optional<Cycle> block_start_;
};

}  // namespace n2sim
