// Signals on every pin of a core, be it the model's module or one from `verilator --sc`.
#pragma once

#include <deque>

#include "sc_model/pins/core_pins.h"
#include "testbench/rtl/pins.h"

namespace n2sim {

// Named as the pins are, so that drive_inputs() and drive_straps() can write them.
class PinSignals {
 public:
  template <class Top>
  void bind(Top& top, sc_core::sc_signal_in_if<bool>& clock) {
    top.clk_i(clock);
    top.rst_i(rst_i);
    top.boot_address_i(boot_address_i);
    top.exception_address_i(exception_address_i);
    top.break_address_i(break_address_i);
    top.exit_address_i(exit_address_i);
    top.shadow_stack_i(shadow_stack_i);
    top.return_predictor_i(return_predictor_i);
    top.irq_i(irq_i);
    top.instr_waitrequest_i(instr_waitrequest_i);
    top.instr_readdatavalid_i(instr_readdatavalid_i);
    top.instr_readdata_i(instr_readdata_i);
    top.data_waitrequest_i(data_waitrequest_i);
    top.data_readdata_i(data_readdata_i);
    // Outputs are read through the ports themselves, so their signals need no names here.
    for (sc_core::sc_object* child : std::vector(top.get_child_objects())) {
      if (auto* bit = dynamic_cast<sc_core::sc_out<bool>*>(child)) bit->bind(bits_.emplace_back());
      if (auto* word = dynamic_cast<sc_core::sc_out<Word>*>(child))
        word->bind(words_.emplace_back());
    }
  }

  Wire<bool> rst_i;
  Wire<Word> boot_address_i;
  Wire<Word> exception_address_i;
  Wire<Word> break_address_i;
  Wire<Word> exit_address_i;
  Wire<bool> shadow_stack_i;
  Wire<bool> return_predictor_i;
  Wire<Word> irq_i;
  Wire<bool> instr_waitrequest_i;
  Wire<bool> instr_readdatavalid_i;
  Wire<Word> instr_readdata_i;
  Wire<bool> data_waitrequest_i;
  Wire<Word> data_readdata_i;

 private:
  std::deque<Wire<bool>> bits_;
  std::deque<Wire<Word>> words_;
};

}  // namespace n2sim
