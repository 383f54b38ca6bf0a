#include <Vf.h>

#include "sc_model/pipeline/pipe_core.h"
#include "testbench/bench/quantum_cores.h"
#include "testbench/rtl/designs.h"
#include "testbench/rtl/verilated_core.h"

namespace n2sim {

template <>
std::unique_ptr<Cores> make_design<CoreKind::f>(const World& world) {
  return make_quantum_cores<pipeline::Core, VerilatedCore<Vf>>(world);
}

}  // namespace n2sim
