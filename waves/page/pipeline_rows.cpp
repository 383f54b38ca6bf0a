#include "waves/page/pipeline_rows.h"

#include <utility>

namespace n2sim::page {

PipelineRows::PipelineRows(Archive& archive, CodeTable& code, Cycle first_cycle)
    : archive_(archive), code_(code), first_cycle_(first_cycle), held_(kStages.size(), kNone) {
  for (const char stage : kStages) tracks_.push_back(archive.track(std::string("stage.") + stage));
}

void PipelineRows::begin_cycle(Cycle cycle) {
  for (std::size_t i = 0; i < held_.size(); ++i) {
    tracks_[i].set(time_, std::exchange(held_[i], kNone));
  }
  time_ = static_cast<Number>(cycle - first_cycle_);
}

void PipelineRows::enter(Id /*id*/, Address pc, Word word) {
  rows_.push_back({code_.row_of(pc, word)});
}

void PipelineRows::occupy(Id id, char stage, bool /*again*/) {
  held_.at(kStages.find(stage)) = static_cast<Number>(id);
}

void PipelineRows::leave(Id id, bool flushed) {
  if (flushed) rows_.at(id).flushed_at = time_ - 1;
}

void PipelineRows::end() {
  for (const Row& row : rows_) {
    archive_.add_row("fetch", {{"instruction", row.instruction}, {"flushed_at", row.flushed_at}});
  }
}

}  // namespace n2sim::page
