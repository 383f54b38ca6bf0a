// The pin-level face of the `f` core: an sc_module with the pins of pipe_core.sv.
#pragma once

#include <memory>

#include "sc_model/common/register_file.h"
#include "sc_model/pins/core_pins.h"

namespace n2sim::pipeline {

struct Pins : CorePins {
  Out<bool> f_valid_o{"f_valid_o"};
  Out<Word> f_pc_o{"f_pc_o"};
  Out<Word> f_instruction_o{"f_instruction_o"};
  Out<bool> d_valid_o{"d_valid_o"};
  Out<Word> d_pc_o{"d_pc_o"};
  Out<Word> d_instruction_o{"d_instruction_o"};
  Out<bool> e_valid_o{"e_valid_o"};
  Out<Word> e_pc_o{"e_pc_o"};
  Out<Word> e_instruction_o{"e_instruction_o"};
  Out<bool> m_valid_o{"m_valid_o"};
  Out<Word> m_pc_o{"m_pc_o"};
  Out<Word> m_instruction_o{"m_instruction_o"};
  Out<bool> a_valid_o{"a_valid_o"};
  Out<Word> a_pc_o{"a_pc_o"};
  Out<Word> a_instruction_o{"a_instruction_o"};
  Out<Word> stall_o{"stall_o"};
  Out<Word> flush_o{"flush_o"};
};

class Module : public sc_core::sc_module, public Pins {
 public:
  explicit Module(const sc_core::sc_module_name& name);
  ~Module() override;

  // For simulation only.
  RegisterFile& registers();
  void power_up_predictor();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace n2sim::pipeline
