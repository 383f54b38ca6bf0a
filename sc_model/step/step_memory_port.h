// T4: the load or store, and the choice of what RY hands to T5.
#pragma once

#include "sc_model/step/step_datapath.h"

namespace n2sim::step {

constexpr bool uses_bus(const Datapath& dp, const Control& control) {
  return control.accesses_memory() && dp.cause == Cause::none;
}

constexpr DataRequest data_request(const Datapath& dp, const Control& control) {
  if (dp.step != Step::T4 || dp.count != 0 || !uses_bus(dp, control)) return {};
  return bus_request(control, dp.rz, dp.rm);
}

// The economy core spends these cycles after the transfer, on lining up narrow data.
template <Variant V>
constexpr unsigned cycles_after_transfer(const Control& control) {
  if (V == Variant::full) return 0;
  if (control.action == Action::store || control.access == Access::word) return 1;
  return size_of(control.access) == 2 ? 4 : 5;
}

template <Variant V>
constexpr Progress access_memory(Datapath& dp, const Control& control,
                                 const BusResponse& response) {
  if (!uses_bus(dp, control)) {
    // The return address of a call, or of an exception, moves on towards its link register.
    dp.ry = control.links || dp.cause != Cause::none ? dp.pc_temp : dp.rz;
    return Progress::done;
  }
  if (dp.count == 0) {
    if (response.waitrequest) return Progress::waiting_for_bus;
    const bool loads = control.action == Action::load;
    dp.ry = loads ? loaded_value(control.access, dp.rz, response.readdata) : dp.rz;
  }
  return dp.count < cycles_after_transfer<V>(control) ? Progress::working : Progress::done;
}

}  // namespace n2sim::step
