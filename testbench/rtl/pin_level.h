// The pin-level face on the bench: the model's sc_module beside the RTL from `verilator --sc`.
#pragma once

#include "testbench/bench/run.h"

namespace n2sim {

class PinLevel {
 public:
  virtual ~PinLevel() = default;

  // Resets the modules for a new run, which ends any run that was using them.
  virtual Run start(const Setup& setup) = 0;
};

// Elaborates modules, so it has to be called before anything runs.
std::unique_ptr<PinLevel> make_pin_level(CoreKind core);

}  // namespace n2sim
