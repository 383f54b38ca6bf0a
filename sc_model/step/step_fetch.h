// T1, and the registers that make the instruction address: PC and PC_Temp.
#pragma once

#include "sc_model/step/step_datapath.h"

namespace n2sim::step {

constexpr InstructionRequest instruction_request(const Datapath& dp) {
  return {.read = dp.step == Step::T1, .address = dp.pc};
}

constexpr Progress fetch(Datapath& dp, const BusResponse& response) {
  if (response.waitrequest) return Progress::waiting_for_bus;
  dp.ir = response.readdata;
  dp.ir_address = dp.pc;
  dp.pc += 4;
  return Progress::done;
}

// At the end of T3. PC has already advanced, so PC_Temp captures the return address of a call.
constexpr void change_pc(Datapath& dp, Address next_pc) {
  dp.pc_temp = dp.pc;
  dp.pc = next_pc;
}

}  // namespace n2sim::step
