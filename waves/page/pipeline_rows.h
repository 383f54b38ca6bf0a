// The pipeline chart: a table "fetch" of the instructions in the order of their fetch, and for
// each stage a track "stage.X" of the row that it holds.
#pragma once

#include "waves/page/code_table.h"
#include "waves/stage_tracker.h"

namespace n2sim::page {

class PipelineRows : public StageTracker {
 public:
  PipelineRows(Archive& archive, CodeTable& code, Cycle first_cycle);

 private:
  static constexpr std::string_view kStages = "FDEMAW";

  struct Row {
    Number instruction = 0;
    Number flushed_at = kNone;
  };

  void begin_cycle(Cycle cycle) override;
  void enter(Id id, Address pc, Word word) override;
  void occupy(Id id, char stage, bool again) override;
  void leave(Id id, bool flushed) override;
  void end() override;

  Archive& archive_;
  CodeTable& code_;
  Cycle first_cycle_;
  Number time_ = 0;
  std::vector<Track> tracks_;
  std::vector<Number> held_;
  std::vector<Row> rows_;
};

}  // namespace n2sim::page
