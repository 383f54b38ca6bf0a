#include "waves/pipeline_chart.h"

#include <fmt/ostream.h>

#include "testbench/bench/describe.h"

namespace n2sim {
namespace {

constexpr std::size_t kLabelWidth = 34;
constexpr Cycle kBlockCycles = 32;  // two columns each, so that a line fits in 100

}  // namespace

void PipelineChart::enter(Id /*id*/, Address pc, Word word) {
  rows_.push_back({fmt::format("{:08x} {}", pc, describe_instruction(program_, pc, word)), cycle_});
}

void PipelineChart::occupy(Id id, char stage, bool again) {
  rows_.at(id - first_id_).cells += {' ', again ? '-' : stage};
}

void PipelineChart::leave(Id id, bool flushed) {
  Row& row = rows_.at(id - first_id_);
  if (flushed) row.cells += " x";
  row.complete = true;
  while (!rows_.empty() && rows_.front().complete) print_first_row();
}

void PipelineChart::end() {
  while (!rows_.empty()) print_first_row();
  out_ << "(- stays in the stage, x is flushed)\n";
}

void PipelineChart::print_first_row() {
  const Row& row = rows_.front();
  if (!block_start_ || row.first + row.cells.size() / 2 > *block_start_ + kBlockCycles) {
    fmt::print(out_, "{}{:<{}}", block_start_ ? "\n" : "", fmt::format("cycle {}", row.first),
               kLabelWidth);
    for (Cycle i = 0; i < kBlockCycles; ++i) fmt::print(out_, " {}", (row.first + i) % 10);
    out_ << '\n';
    block_start_ = row.first;
  }
  fmt::print(out_, "{0:<{1}.{1}}{2}{3}\n", row.label, kLabelWidth,
             std::string(2 * (row.first - *block_start_), ' '), row.cells);
  rows_.pop_front();
  ++first_id_;
}

}  // namespace n2sim
