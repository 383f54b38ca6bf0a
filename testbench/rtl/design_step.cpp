#include <Vstep.h>

#include "sc_model/step/step_core.h"
#include "testbench/bench/quantum_cores.h"
#include "testbench/rtl/designs.h"
#include "testbench/rtl/verilated_core.h"

namespace n2sim {

template <>
std::unique_ptr<Cores> make_design<CoreKind::step>(const World& world) {
  return make_quantum_cores<step::Core<Variant::full>, VerilatedCore<Vstep>>(world);
}

}  // namespace n2sim
