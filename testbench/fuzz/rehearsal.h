// A run of the model alone, which says whether a cut-down program is still a fair test.
#pragma once

#include <functional>
#include <optional>

#include "testbench/bench/run.h"
#include "testbench/fuzz/generator.h"

namespace n2sim::fuzz {

// Takes a run to its end, or to a cycle limit.
using Finish = std::function<void(Run&, Cycle limit, Observer*)>;

struct Rehearsal {
  struct Step {
    Cycle cycle = 0;
    std::size_t line = 0;  // of the text
    Word a = 0;            // the values of its registers
    Word b = 0;
    Retirement retired;
  };

  std::vector<Step> steps;  // of the text, but for those that an interrupt put off
  Cycle cycles = 0;
};

// The setup with the model in place of whatever core it names.
Setup model_alone(Setup setup);

// Nothing unless the program halts within `limit`, and on its way does nothing that the recipe
// forbids, runs no data, and reaches only its own data and stack.
std::optional<Rehearsal> rehearse(const Trial& trial, const Recipe& recipe, const Finish& finish,
                                  Cycle limit);

}  // namespace n2sim::fuzz
