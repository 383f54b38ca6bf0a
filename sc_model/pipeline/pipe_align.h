// A: the bus transfer and the alignment of loads. All that a program can see changes here, at
// the edge into W, which is what makes exceptions precise.
#pragma once

#include "sc_model/common/register_file.h"
#include "sc_model/common/shadow_stack.h"
#include "sc_model/pipeline/pipe_stages.h"

namespace n2sim::pipeline {

constexpr DataRequest data_request(const Slot& a) {
  if (!a.control->accesses_memory() || a.cause != Cause::none) return {};
  return bus_request(*a.control, a.result, a.b);
}

// What the instruction in A writes to its destination.
constexpr Word final_value(const Slot& a, const ControlRegisters& control_registers, Word readdata,
                           Word irq) {
  if (a.cause != Cause::none) [[unlikely]]
    return a.pc + 4;
  if (a.control->action == Action::load) return loaded_value(a.control->access, a.result, readdata);
  if (a.control->action == Action::rdctl) return control_registers.read(a.instruction, irq);
  return a.result;
}

inline void commit(const Slot& a, ControlRegisters& control_registers, ShadowStack& shadow_stack,
                   const Straps& straps) {
  if (straps.shadow_stack && a.valid && a.cause == Cause::none) [[unlikely]] {
    shadow_stack.commit(control_registers, a.control->action, a.pc);
  }
  if (a.flush == Flush::exception) control_registers.enter<Variant::full>(a.cause, a.result);
  if (a.flush == Flush::serialize) control_registers.commit(a.control->action, a.instruction, a.a);
}

constexpr Retirement retirement(const Slot& w) {
  const bool completed = w.cause == Cause::none;
  return {.valid = w.valid,
          .cause = w.cause,
          .rd = w.rd,
          .load = completed && w.control->action == Action::load,
          .store = completed && w.control->action == Action::store,
          .pc = w.pc,
          .instruction = w.instruction,
          .next_pc = w.next_pc,
          .rd_value = w.value,
          .address = w.result,
          .store_data = w.b};
}

}  // namespace n2sim::pipeline
