#include "waves/konata_log.h"

#include <fmt/ostream.h>

#include "testbench/bench/describe.h"

namespace n2sim {

void KonataLog::begin_cycle(Cycle cycle) {
  if (started_) {
    out_ << "C\t1\n";
  } else {
    fmt::print(out_, "Kanata\t0004\nC=\t{}\n", cycle);
  }
  started_ = true;
}

void KonataLog::enter(Id id, Address pc, Word word) {
  fmt::print(out_, "I\t{0}\t{0}\t0\nL\t{0}\t0\t{1:08x}: {2}\n", id, pc,
             describe_instruction(program_, pc, word));
}

// The start of a stage ends the one before it.
void KonataLog::occupy(Id id, char stage, bool again) {
  if (!again) fmt::print(out_, "S\t{}\t0\t{}{}\n", id, stage <= '9' ? "T" : "", stage);
}

void KonataLog::leave(Id id, bool flushed) {
  fmt::print(out_, "R\t{}\t{}\t{}\n", id, retired_, flushed ? 1 : 0);
  retired_ += !flushed;
}

}  // namespace n2sim
