// Which model goes with which Verilated class. Each design is compiled in a file of its own, so
// that an edit to one core's RTL rebuilds only that.
#pragma once

#include "testbench/bench/cores.h"

namespace n2sim {

template <CoreKind K>
std::unique_ptr<Cores> make_design(const World& world);

template <>
std::unique_ptr<Cores> make_design<CoreKind::step>(const World& world);
template <>
std::unique_ptr<Cores> make_design<CoreKind::e>(const World& world);
template <>
std::unique_ptr<Cores> make_design<CoreKind::f>(const World& world);

}  // namespace n2sim
