#pragma once

#include "sc_model/isa/types.h"

namespace n2sim {

// Cycles `from` to `to`, both included.
struct Window {
  Cycle from = 0;
  Cycle to = 0;
};

}  // namespace n2sim
