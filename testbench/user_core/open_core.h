// One more copy of a user's core, with every signal kept for a waveform. It must be given the run's
// inputs from cycle 0 on.
#pragma once

#include "sc_model/common/ports.h"
#include "testbench/hdl/design.h"

namespace n2sim {
struct World;
}

namespace n2sim::user_core {

// Every member throws hdl::CoreFailure where the run's own copy stopped.
class OpenCore {
 public:
  // As just after the reset of this world's run, which checks a user's core.
  static std::unique_ptr<OpenCore> make(const World& world);
  virtual ~OpenCore() = default;

  virtual void drive(const Inputs& inputs) = 0;
  virtual hdl::Instance& instance() = 0;
};

}  // namespace n2sim::user_core
