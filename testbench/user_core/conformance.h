// Which instructions a partly built core has right, each tried with as few others as can be.
#pragma once

#include "testbench/bench/bench.h"
#include "testbench/fuzz/recipe.h"

namespace n2sim::user_core {

struct Conformance {
  enum class Result { passes, fails, hangs, untested };

  std::string_view instruction;
  Result result = Result::untested;
  std::string reason;  // for any but a pass
  std::string signal;  // that was wrong first
  std::string source;  // the program that decided it
};

std::string_view name(Conformance::Result result);

// `machine` checks a user's core. The rows come in the order of the instruction table, and `take`
// returns false to leave out the rest.
void test_conformance(Bench& bench, const Setup& machine, const fuzz::Opcodes& wanted,
                      const std::function<bool(Conformance)>& take);

}  // namespace n2sim::user_core
