// A user's design that has all the ports and the register file of our own RTL, as a core that lock
// step can drive.
#pragma once

#include <fmt/core.h>

#include "testbench/bench/world.h"
#include "testbench/rtl/pins.h"
#include "testbench/user_core/user_core.h"

namespace n2sim::user_core {

struct PinFinder {
  struct Pin {
    hdl::Value* value;

    operator Word() const { return static_cast<Word>(*value); }
    Pin& operator=(Word word) {
      *value = word;
      return *this;
    }
  };

  Pin find(std::string_view name, unsigned width) {
    const auto index = design.find_port(name);
    if (index && design.ports().at(*index).width == width) return {values + *index};
    if (lack.empty()) lack = fmt::format("the {}-bit port '{}'", width, name);
    return {values + design.ports().size()};
  }

  const hdl::Design& design;
  hdl::Value* values;
  std::string lack;  // the first port that was not found
};

struct CommonPins : PinFinder {
  Pin rst_i = find("rst_i", 1);
  Pin boot_address_i = find("boot_address_i", 32);
  Pin exception_address_i = find("exception_address_i", 32);
  Pin break_address_i = find("break_address_i", 32);
  Pin exit_address_i = find("exit_address_i", 32);
  Pin shadow_stack_i = find("shadow_stack_i", 1);
  Pin return_predictor_i = find("return_predictor_i", 1);
  Pin irq_i = find("irq_i", 32);
  Pin instr_address_o = find("instr_address_o", 32);
  Pin instr_read_o = find("instr_read_o", 1);
  Pin instr_waitrequest_i = find("instr_waitrequest_i", 1);
  Pin instr_readdatavalid_i = find("instr_readdatavalid_i", 1);
  Pin instr_readdata_i = find("instr_readdata_i", 32);
  Pin data_address_o = find("data_address_o", 32);
  Pin data_read_o = find("data_read_o", 1);
  Pin data_write_o = find("data_write_o", 1);
  Pin data_byteenable_o = find("data_byteenable_o", 4);
  Pin data_writedata_o = find("data_writedata_o", 32);
  Pin data_waitrequest_i = find("data_waitrequest_i", 1);
  Pin data_readdata_i = find("data_readdata_i", 32);
  Pin retire_valid_o = find("retire_valid_o", 1);
  Pin retire_cause_o = find("retire_cause_o", 5);
  Pin retire_pc_o = find("retire_pc_o", 32);
  Pin retire_instruction_o = find("retire_instruction_o", 32);
  Pin retire_next_pc_o = find("retire_next_pc_o", 32);
  Pin retire_rd_o = find("retire_rd_o", 5);
  Pin retire_rd_value_o = find("retire_rd_value_o", 32);
  Pin retire_load_o = find("retire_load_o", 1);
  Pin retire_store_o = find("retire_store_o", 1);
  Pin retire_address_o = find("retire_address_o", 32);
  Pin retire_store_data_o = find("retire_store_data_o", 32);
  Pin status_o = find("status_o", 1);
  Pin estatus_o = find("estatus_o", 1);
  Pin bstatus_o = find("bstatus_o", 1);
  Pin ienable_o = find("ienable_o", 32);
  Pin exception_o = find("exception_o", 5);
  Pin badaddr_o = find("badaddr_o", 32);
  Pin shadow_top_o = find("shadow_top_o", 32);
  Pin shadow_depth_o = find("shadow_depth_o", 32);
};

struct StepPins : CommonPins {
  Pin step_o = find("step_o", 3);
  Pin count_o = find("count_o", 6);
  Pin interrupted_o = find("interrupted_o", 1);
  Pin pc_o = find("pc_o", 32);
  Pin pc_temp_o = find("pc_temp_o", 32);
  Pin ir_o = find("ir_o", 32);
  Pin ra_o = find("ra_o", 32);
  Pin rb_o = find("rb_o", 32);
  Pin rz_o = find("rz_o", 32);
  Pin rm_o = find("rm_o", 32);
  Pin ry_o = find("ry_o", 32);
};

struct PipelinePins : CommonPins {
  Pin f_valid_o = find("f_valid_o", 1);
  Pin f_pc_o = find("f_pc_o", 32);
  Pin f_instruction_o = find("f_instruction_o", 32);
  Pin d_valid_o = find("d_valid_o", 1);
  Pin d_pc_o = find("d_pc_o", 32);
  Pin d_instruction_o = find("d_instruction_o", 32);
  Pin e_valid_o = find("e_valid_o", 1);
  Pin e_pc_o = find("e_pc_o", 32);
  Pin e_instruction_o = find("e_instruction_o", 32);
  Pin m_valid_o = find("m_valid_o", 1);
  Pin m_pc_o = find("m_pc_o", 32);
  Pin m_instruction_o = find("m_instruction_o", 32);
  Pin a_valid_o = find("a_valid_o", 1);
  Pin a_pc_o = find("a_pc_o", 32);
  Pin a_instruction_o = find("a_instruction_o", 32);
  Pin stall_o = find("stall_o", 3);
  Pin flush_o = find("flush_o", 3);
};

// Empty if the design has none like ours.
inline std::span<Word> register_file_of(hdl::Instance& instance) {
  const std::span<std::byte> bytes = instance.memory("u_register_file", "registers_q");
  if (bytes.size() != sizeof(RegisterValues)) return {};
  return {reinterpret_cast<Word*>(bytes.data()), kRegisterCount};
}

template <class Pins>
class ProbedCore : public OutputPins<Pins> {
 public:
  // As just after reset, with the world's start values. Throws hdl::CoreFailure, as do the steps.
  ProbedCore(const UserCore& core, const World& world, bool internals)
      : OutputPins<Pins>(pins_),
        instance_(core.design->start({.clock = core.ports[kClock].value(),
                                      .random_seed = world.setup.random_state
                                                         ? std::optional(world.setup.seed)
                                                         : std::nullopt,
                                      .internals = internals})),
        pins_{{{*core.design, instance_->pins()}}},
        registers_(register_file_of(*instance_)) {
    drive_straps(pins_, world.straps());
    pins_.rst_i = 1;
    instance_->cycle();
    pins_.rst_i = 0;
    std::ranges::copy(world.start_registers(), registers_.begin());
  }
  ProbedCore(const ProbedCore&) = delete;
  ProbedCore& operator=(const ProbedCore&) = delete;

  void drive(const Inputs& inputs) {
    drive_inputs(pins_, inputs);
    instance_->settle();
  }
  void clock() { instance_->rise(); }

  hdl::Instance& instance() { return *instance_; }
  const ProbedCore& registers() const { return *this; }
  // The RAM word behind r0 is never read out.
  Word read(Reg reg) const { return reg == Reg::zero ? 0 : registers_[number(reg)]; }

 private:
  std::unique_ptr<hdl::Instance> instance_;
  Pins pins_;
  std::span<Word> registers_;
};

}  // namespace n2sim::user_core
