#include "testbench/user_core/open_core.h"

#include "testbench/user_core/harness.h"
#include "testbench/user_core/probed_core.h"

namespace n2sim::user_core {
namespace {

template <class Core>
class Opened final : public OpenCore {
 public:
  template <class Surroundings>
  Opened(const UserCore& core, const Surroundings& surroundings)
      : core_(core, surroundings, true) {}

  void drive(const Inputs& inputs) override { core_.drive(inputs); }
  hdl::Instance& instance() override { return core_.instance(); }

 private:
  Core core_;
};

}  // namespace

std::unique_ptr<OpenCore> OpenCore::make(const World& world) {
  const UserCore& core = *attached_to(world.setup);
  if (core.strength != Strength::cycle) {
    return std::make_unique<Opened<Harness>>(core, Conditions::of(world.setup));
  }
  if (core.has_pipeline_probe)
    return std::make_unique<Opened<ProbedCore<PipelinePins>>>(core, world);
  return std::make_unique<Opened<ProbedCore<StepPins>>>(core, world);
}

}  // namespace n2sim::user_core
