// Random programs, each with the conditions that it runs under.
#pragma once

#include "testbench/bench/setup.h"
#include "testbench/fuzz/recipe.h"
#include "testbench/fuzz/sketch.h"

namespace n2sim::fuzz {

// Far more than any random program takes.
inline constexpr Cycle kTrialCycles = 20'000'000;

struct Trial {
  Sketch sketch;
  Setup setup;  // ready to run

  void link() { setup.program = std::make_shared<const Program>(to_program(sketch, *setup.board)); }
};

// A function of its arguments alone. The trial keeps the core, the board, the sides and
// `other_cores` of `machine`; a sound core halts on it with no finding.
Trial make_trial(const Setup& machine, const Recipe& recipe, std::uint64_t seed,
                 std::uint64_t index);

}  // namespace n2sim::fuzz
