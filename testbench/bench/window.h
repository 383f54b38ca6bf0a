#pragma once

#include <string>

#include "sc_model/isa/types.h"

namespace n2sim {

// Cycles `from` to `to`, both included.
struct Window {
  Cycle from = 0;
  Cycle to = 0;

  Cycle cycles() const { return to - from + 1; }
};

// A window that only the run can tell.
struct NthCall {
  std::string subroutine;
  std::uint64_t number = 1;
};

}  // namespace n2sim
