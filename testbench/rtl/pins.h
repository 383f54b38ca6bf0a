// A core's pins, by the RTL's names, as the model's structs. `Top` is a Verilated class of either
// kind or the model's pin-level module.
#pragma once

#include <bit>

#include "sc_model/pipeline/pipe_stages.h"
#include "sc_model/step/step_datapath.h"

namespace n2sim {

template <class Pins>
void drive_straps(Pins& pins, const Straps& straps) {
  pins.boot_address_i = straps.boot_address;
  pins.exception_address_i = straps.exception_address;
  pins.break_address_i = straps.break_address;
  pins.exit_address_i = straps.exit_address;
  pins.shadow_stack_i = straps.shadow_stack;
  pins.return_predictor_i = straps.return_predictor;
}

template <class Pins>
void drive_inputs(Pins& pins, const Inputs& inputs) {
  pins.irq_i = inputs.irq;
  pins.instr_waitrequest_i = inputs.instruction.waitrequest;
  pins.instr_readdatavalid_i = inputs.instruction.readdatavalid;
  pins.instr_readdata_i = inputs.instruction.readdata;
  pins.data_waitrequest_i = inputs.data.waitrequest;
  pins.data_readdata_i = inputs.data.readdata;
}

template <class Top>
class OutputPins {
 public:
  explicit OutputPins(const Top& top) : top_(&top) {}

  InstructionRequest instruction_request() const {
    return {as<bool>(top_->instr_read_o), top_->instr_address_o};
  }

  DataRequest data_request() const {
    return {as<bool>(top_->data_read_o), as<bool>(top_->data_write_o),
            as<std::uint8_t>(top_->data_byteenable_o), top_->data_address_o,
            top_->data_writedata_o};
  }

  bool retiring() const { return as<bool>(top_->retire_valid_o); }

  Retirement retirement() const {
    return {.valid = retiring(),
            .cause = as<Cause>(top_->retire_cause_o),
            .rd = as<Reg>(top_->retire_rd_o),
            .load = as<bool>(top_->retire_load_o),
            .store = as<bool>(top_->retire_store_o),
            .pc = top_->retire_pc_o,
            .instruction = top_->retire_instruction_o,
            .next_pc = top_->retire_next_pc_o,
            .rd_value = top_->retire_rd_value_o,
            .address = top_->retire_address_o,
            .store_data = top_->retire_store_data_o};
  }

  ControlRegisters control_registers() const {
    return {as<bool>(top_->status_o),     as<bool>(top_->estatus_o), as<bool>(top_->bstatus_o),
            as<Cause>(top_->exception_o), top_->ienable_o,           top_->badaddr_o,
            top_->shadow_top_o,           top_->shadow_depth_o};
  }

  // The inputs are on the pins already.
  auto probe(const Inputs& /*inputs*/) const {
    if constexpr (requires { top_->pc_temp_o; }) {
      return step::Datapath{.step = as<step::Step>(top_->step_o),
                            .count = as<std::uint8_t>(top_->count_o),
                            .retired = retiring(),
                            .interrupted = as<bool>(top_->interrupted_o),
                            .cause = as<Cause>(top_->retire_cause_o),
                            .pc = top_->pc_o,
                            .pc_temp = top_->pc_temp_o,
                            .ir_address = top_->retire_pc_o,
                            .ir = top_->ir_o,
                            .ra = top_->ra_o,
                            .rb = top_->rb_o,
                            .rz = top_->rz_o,
                            .rm = top_->rm_o,
                            .ry = top_->ry_o,
                            .control_registers = control_registers()};
    } else {
      return pipeline::Probe{{as<bool>(top_->f_valid_o), top_->f_pc_o, top_->f_instruction_o},
                             {as<bool>(top_->d_valid_o), top_->d_pc_o, top_->d_instruction_o},
                             {as<bool>(top_->e_valid_o), top_->e_pc_o, top_->e_instruction_o},
                             {as<bool>(top_->m_valid_o), top_->m_pc_o, top_->m_instruction_o},
                             {as<bool>(top_->a_valid_o), top_->a_pc_o, top_->a_instruction_o},
                             as<pipeline::Stall>(top_->stall_o),
                             as<pipeline::Flush>(top_->flush_o),
                             control_registers()};
    }
  }

 private:
  template <class Value, class Pin>
  static Value as(const Pin& pin) {
    if constexpr (sizeof(Pin) == sizeof(Value)) {
      return std::bit_cast<Value>(pin);  // Verilator keeps the unused bits of a pin at zero
    } else {
      return static_cast<Value>(static_cast<Word>(pin));
    }
  }

  const Top* top_;
};

}  // namespace n2sim
