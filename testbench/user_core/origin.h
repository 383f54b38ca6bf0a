// From a wrong event back to the instruction that made the wrong value.
#pragma once

#include "testbench/user_core/checkers.h"
#include "testbench/user_core/reference.h"
#include "testbench/user_core/trials.h"

namespace n2sim::user_core {

struct Evidence {
  const World& world;
  const Reference& reference;
  const Trials& trials;
  std::uint64_t failed_step;
  bool suspect_a;  // whether a wrong register A would explain it
  bool suspect_b;
};

// Sets the failure's origin, and adds the notes that lead there.
void trace_origin(const Evidence& evidence, Failure& failure);

}  // namespace n2sim::user_core
