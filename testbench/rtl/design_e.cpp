#include <Ve.h>

#include "sc_model/step/step_core.h"
#include "testbench/bench/quantum_cores.h"
#include "testbench/rtl/designs.h"
#include "testbench/rtl/verilated_core.h"

namespace n2sim {

template <>
std::unique_ptr<Cores> make_design<CoreKind::e>(const World& world) {
  return make_quantum_cores<step::Core<Variant::economy>, VerilatedCore<Ve>>(world);
}

}  // namespace n2sim
