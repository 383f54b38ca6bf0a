// Puts another Verilated build of a core on the bench, beside its model.
#pragma once

#include <verilated.h>

#include "sc_model/pipeline/pipe_core.h"
#include "testbench/bench/quantum_cores.h"
#include "testbench/rtl/verilated_core.h"

namespace n2sim::strength {

// For a class made without --savable, which Verilator refuses beside --coverage.
struct Uncopyable {
  friend void operator<<(VerilatedSerialize& /*saver*/, Uncopyable& /*top*/) { refuse(); }
  friend void operator>>(VerilatedDeserialize& /*restorer*/, Uncopyable& /*top*/) { refuse(); }
  static void refuse() { throw std::logic_error("this build of the RTL cannot be copied"); }
};

template <class Model, class Top>
std::unique_ptr<Cores> beside(const World& world, const Straps& straps) {
  using Rtl = VerilatedCore<Top>;
  const auto seed = world.setup.random_state ? std::optional(world.setup.seed) : std::nullopt;
  return std::make_unique<QuantumCores<Model, Model, Rtl>>(Model(straps), Rtl(straps, seed), world);
}

template <class Step, class E, class F>
std::unique_ptr<Cores> make_other_build(const World& world, const Straps& straps) {
  if (world.setup.core == CoreKind::f) return beside<pipeline::Core, F>(world, straps);
  if (world.setup.core == CoreKind::e)
    return beside<step::Core<Variant::economy>, E>(world, straps);
  return beside<step::Core<Variant::full>, Step>(world, straps);
}

}  // namespace n2sim::strength
