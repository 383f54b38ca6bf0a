#include "testbench/rtl/designs.h"

#include "testbench/bench/world.h"

namespace n2sim {

std::unique_ptr<Cores> make_cores(const World& world) {
  if (world.setup.core == CoreKind::f) return make_design<CoreKind::f>(world);
  if (world.setup.core == CoreKind::e) return make_design<CoreKind::e>(world);
  return make_design<CoreKind::step>(world);
}

}  // namespace n2sim
