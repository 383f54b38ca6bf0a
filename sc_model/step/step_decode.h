// T2: read the source registers, and look for an interrupt. For `ret`, RA gets the link register.
#pragma once

#include "sc_model/common/register_file.h"
#include "sc_model/step/step_datapath.h"

namespace n2sim::step {

template <Variant V>
constexpr Progress read_operands(Datapath& dp, const RegisterFile& registers, Word irq) {
  // The economy core decodes in one cycle and reads in the next.
  if (V == Variant::economy && dp.count == 0) return Progress::working;
  dp.ra = registers.read(register_a(dp.ir));
  dp.rb = registers.read(register_b(dp.ir));
  dp.interrupted = dp.control_registers.interrupt_pending(irq);
  return Progress::done;
}

}  // namespace n2sim::step
