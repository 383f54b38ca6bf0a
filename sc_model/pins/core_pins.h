// The pins that every core has, under the RTL's names and with the types of `verilator --sc`.
#pragma once

#include <systemc>

#include "sc_model/common/control_registers.h"

namespace n2sim {

// An sc_in or sc_out that reads its channel with no call. Most of the model's time would go there.
template <template <class> class Port, class T>
class Pin : public Port<T> {
 public:
  using Port<T>::Port;

  // From the end of elaboration on.
  const T& read() const { return *value_; }
  operator const T&() const { return *value_; }

 protected:
  void end_of_elaboration() override {
    Port<T>::end_of_elaboration();
    value_ = &(*this)->read();  // where a signal keeps its current value
  }

 private:
  const T* value_ = nullptr;
};

template <class T>
using In = Pin<sc_core::sc_in, T>;

// As the one driver of its channel, it need not write the same value again.
template <class T>
class Out : public Pin<sc_core::sc_out, T> {
 public:
  using Pin<sc_core::sc_out, T>::Pin;

  [[gnu::always_inline]] Out& operator=(T value) {
    if (written_ != value) this->write(written_ = value);
    return *this;
  }

 private:
  void end_of_elaboration() override {
    Pin<sc_core::sc_out, T>::end_of_elaboration();
    written_ = this->read();
  }

  T written_{};
};

template <class T>
using Wire = sc_core::sc_signal<T>;

struct SystemPins {
  Straps straps() const {
    return {boot_address_i, exception_address_i, break_address_i,
            exit_address_i, shadow_stack_i,      return_predictor_i};
  }

  In<bool> clk_i{"clk_i"};
  In<bool> rst_i{"rst_i"};
  In<Word> boot_address_i{"boot_address_i"};
  In<Word> exception_address_i{"exception_address_i"};
  In<Word> break_address_i{"break_address_i"};
  In<Word> exit_address_i{"exit_address_i"};
  In<bool> shadow_stack_i{"shadow_stack_i"};
  In<bool> return_predictor_i{"return_predictor_i"};
  In<Word> irq_i{"irq_i"};
};

struct InstructionMaster {
  BusResponse response() const {
    return {instr_waitrequest_i, instr_readdatavalid_i, instr_readdata_i};
  }
  void drive(const InstructionRequest& request) {
    instr_read_o = request.read;
    instr_address_o = request.address;
  }

  Out<Word> instr_address_o{"instr_address_o"};
  Out<bool> instr_read_o{"instr_read_o"};
  In<bool> instr_waitrequest_i{"instr_waitrequest_i"};
  In<bool> instr_readdatavalid_i{"instr_readdatavalid_i"};
  In<Word> instr_readdata_i{"instr_readdata_i"};
};

struct DataMaster {
  BusResponse response() const { return {data_waitrequest_i, false, data_readdata_i}; }
  void drive(const DataRequest& request) {
    data_address_o = request.address;
    data_read_o = request.read;
    data_write_o = request.write;
    data_byteenable_o = request.byteenable;
    data_writedata_o = request.writedata;
  }

  Out<Word> data_address_o{"data_address_o"};
  Out<bool> data_read_o{"data_read_o"};
  Out<bool> data_write_o{"data_write_o"};
  Out<Word> data_byteenable_o{"data_byteenable_o"};
  Out<Word> data_writedata_o{"data_writedata_o"};
  In<bool> data_waitrequest_i{"data_waitrequest_i"};
  In<Word> data_readdata_i{"data_readdata_i"};
};

struct RetirementPort {
  void drive(const Retirement& retired) {
    retire_valid_o = retired.valid;
    retire_cause_o = static_cast<Word>(retired.cause);
    retire_pc_o = retired.pc;
    retire_instruction_o = retired.instruction;
    retire_next_pc_o = retired.next_pc;
    retire_rd_o = number(retired.rd);
    retire_rd_value_o = retired.rd_value;
    retire_load_o = retired.load;
    retire_store_o = retired.store;
    retire_address_o = retired.address;
    retire_store_data_o = retired.store_data;
  }

  Out<bool> retire_valid_o{"retire_valid_o"};
  Out<Word> retire_cause_o{"retire_cause_o"};
  Out<Word> retire_pc_o{"retire_pc_o"};
  Out<Word> retire_instruction_o{"retire_instruction_o"};
  Out<Word> retire_next_pc_o{"retire_next_pc_o"};
  Out<Word> retire_rd_o{"retire_rd_o"};
  Out<Word> retire_rd_value_o{"retire_rd_value_o"};
  Out<bool> retire_load_o{"retire_load_o"};
  Out<bool> retire_store_o{"retire_store_o"};
  Out<Word> retire_address_o{"retire_address_o"};
  Out<Word> retire_store_data_o{"retire_store_data_o"};
};

// These pins are the registers themselves.
struct ControlRegisterPins {
  ControlRegisters read() const {
    return {status_o,  estatus_o, bstatus_o,    static_cast<Cause>(exception_o.read()),
            ienable_o, badaddr_o, shadow_top_o, shadow_depth_o};
  }
  void drive(const ControlRegisters& registers) {
    status_o = registers.status;
    estatus_o = registers.estatus;
    bstatus_o = registers.bstatus;
    ienable_o = registers.ienable;
    exception_o = static_cast<Word>(registers.exception);
    badaddr_o = registers.badaddr;
    shadow_top_o = registers.shadow_top;
    shadow_depth_o = registers.shadow_depth;
  }

  Out<bool> status_o{"status_o"};
  Out<bool> estatus_o{"estatus_o"};
  Out<bool> bstatus_o{"bstatus_o"};
  Out<Word> ienable_o{"ienable_o"};
  Out<Word> exception_o{"exception_o"};
  Out<Word> badaddr_o{"badaddr_o"};
  Out<Word> shadow_top_o{"shadow_top_o"};
  Out<Word> shadow_depth_o{"shadow_depth_o"};
};

struct CorePins : SystemPins, InstructionMaster, DataMaster, RetirementPort, ControlRegisterPins {};

}  // namespace n2sim
