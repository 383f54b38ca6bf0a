// Questions that a bus cannot answer are put to a second copy of the core. It is given all that
// the first was given up to some cycle, and then other instructions, whose stores tell the answer.
#pragma once

#include "testbench/user_core/harness.h"

namespace n2sim::user_core {

// What a core was given, for as long as that is cheap to keep and to give again.
class Stimulus {
 public:
  void add_read(Word word, Cycle now) {
    if (now < kMaxCycles) reads_.push_back(word);
  }
  void add_irq(Word lines, Cycle now) {
    if (now < kMaxCycles) irq_changes_.emplace_back(now, lines);
  }

  static bool reaches(Cycle cycle) { return cycle < kMaxCycles; }
  const std::vector<Word>& reads() const { return reads_; }
  const std::vector<std::pair<Cycle, Word>>& irq_changes() const { return irq_changes_; }

 private:
  static constexpr Cycle kMaxCycles = Cycle{1} << 19;

  std::vector<Word> reads_;
  std::vector<std::pair<Cycle, Word>> irq_changes_;
};

struct Glimpse {
  // Nothing if the core's addi and stw are not sound enough to tell.
  std::optional<std::array<Sample, 2>> values;
  bool stores_wrong_data = false;
};

struct Trials {
  const UserCore& core;
  Conditions conditions;
  const Stimulus& stimulus;

  // Whether the core runs the word that it fetches from `address` in `cycle`, or discards it.
  bool runs_word(Cycle cycle, Address address) const;
  // What two registers hold as the core starts on the instruction that it fetches in `cycle`.
  Glimpse registers(Cycle cycle, Address address, Reg a, Reg b) const;
};

// Whether the core gets anywhere with the latency of fetches that its map has.
bool starts_up(const UserCore& core);
// For a core that does not: the one change to its map with which it does, if there is any.
std::optional<std::string> change_that_starts(const UserCore& core);

}  // namespace n2sim::user_core
