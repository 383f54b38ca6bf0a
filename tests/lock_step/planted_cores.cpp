#include "tests/lock_step/planted_cores.h"

#include <Vf_planted.h>
#include <Vstep_planted.h>

#include "sc_model/pipeline/pipe_core.h"
#include "testbench/bench/quantum_cores.h"
#include "testbench/rtl/verilated_core.h"

namespace n2sim::test {
namespace {

template <class Model, class Top>
std::unique_ptr<Cores> make(const World& world) {
  using Rtl = VerilatedCore<Top>;
  if (world.setup.sides == Sides::model) {
    return std::make_unique<QuantumCores<Model, Model, Absent>>(Model(world.straps()), Absent{},
                                                                world);
  }
  return std::make_unique<QuantumCores<Model, Model, Rtl>>(
      Model(world.straps()), Rtl(world.straps(), std::nullopt), world);
}

}  // namespace

std::unique_ptr<Cores> make_planted_cores(const World& world, const std::string& fault) {
  const std::string argument = "+" + fault;
  const char* arguments = argument.c_str();
  verilated_context().commandArgs(1, &arguments);
  if (world.setup.core == CoreKind::f) return make<pipeline::Core, Vf_planted>(world);
  return make<step::Core<Variant::full>, Vstep_planted>(world);
}

}  // namespace n2sim::test
