// Random choices that are the same on every host and with every compiler.
#pragma once

#include <utility>

#include "testbench/bench/setup.h"

namespace n2sim::fuzz {

// C++ leaves the order of a call's arguments open, so no two of them may roll.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  Word word() { return static_cast<Word>(random_bits(seed_, rolls_++)); }
  unsigned below(std::size_t limit) { return static_cast<unsigned>(word() * limit >> 32); }
  unsigned between(unsigned least, unsigned most) { return least + below(most - least + 1); }
  bool percent(unsigned chance) { return below(100) < chance; }

  template <class Range>
  auto pick(const Range& choices) {
    return choices[below(std::size(choices))];
  }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t seed_;
  std::uint64_t rolls_ = 0;
};

}  // namespace n2sim::fuzz
