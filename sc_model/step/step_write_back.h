// T5: RY goes to the destination register. For `call` that is r31, the link register.
#pragma once

#include "sc_model/common/register_file.h"
#include "sc_model/step/step_datapath.h"

namespace n2sim::step {

constexpr Reg destination(const Datapath& dp, const Control& control) {
  return dp.cause == Cause::none ? control.destination(dp.ir) : link_register_of(dp.cause);
}

constexpr Progress write_back(const Datapath& dp, const Control& control, RegisterFile& registers) {
  registers.write(destination(dp, control), dp.ry);
  return Progress::done;
}

// In the first cycle of the next T1, every register still holds what the instruction left there.
constexpr Retirement retirement(const Datapath& dp, const Control& control) {
  const bool completed = dp.cause == Cause::none;
  return {.valid = dp.retired,
          .cause = dp.cause,
          .rd = destination(dp, control),
          .load = completed && control.action == Action::load,
          .store = completed && control.action == Action::store,
          .pc = dp.ir_address,
          .instruction = dp.ir,
          .next_pc = dp.pc,
          .rd_value = dp.ry,
          .address = dp.rz,
          .store_data = dp.rm};
}

}  // namespace n2sim::step
