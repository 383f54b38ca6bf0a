// The `step` and `e` cores as a plain value that advances by one clock edge at a time.
#pragma once

#include "sc_model/step/step_decode.h"
#include "sc_model/step/step_execute.h"
#include "sc_model/step/step_memory_port.h"
#include "sc_model/step/step_sequencer.h"
#include "sc_model/step/step_write_back.h"

namespace n2sim::step {

template <Variant V>
class Core {
 public:
  using Probe = Datapath;
  static constexpr Variant kVariant = V;
  static constexpr bool kPipelinedFetch = false;

  // As just after reset.
  explicit Core(const Straps& straps) : straps_(straps), dp_(Datapath::after_reset(straps)) {}

  constexpr InstructionRequest instruction_request() const {
    return step::instruction_request(dp_);
  }
  constexpr DataRequest data_request() const { return step::data_request(dp_, *control_); }
  constexpr bool retiring() const { return dp_.retired; }
  constexpr Retirement retirement() const { return step::retirement(dp_, *control_); }
  constexpr const Probe& probe(const Inputs& /*inputs*/) const { return dp_; }

  constexpr Step step() const { return dp_.step; }
  constexpr const ControlRegisters& control_registers() const { return dp_.control_registers; }
  constexpr RegisterFile& registers() { return registers_; }
  constexpr const RegisterFile& registers() const { return registers_; }

  [[gnu::always_inline]] void clock(const Inputs& inputs) {
    switch (dp_.step) {
      case Step::T1:
        sequence(dp_, fetch(dp_, inputs.instruction));
        control_ = &decode(dp_.ir);
        break;
      case Step::T2: sequence(dp_, read_operands<V>(dp_, registers_, inputs.irq)); break;
      case Step::T3:
        sequence(dp_, execute<V>(dp_, *control_, shadow_stack_, straps_, inputs.irq));
        break;
      case Step::T4: sequence(dp_, access_memory<V>(dp_, *control_, inputs.data)); break;
      case Step::T5: sequence(dp_, write_back(dp_, *control_, registers_)); break;
    }
  }

 private:
  Straps straps_;
  Datapath dp_;
  const Control* control_ = &decode(0);  // of IR
  RegisterFile registers_;
  ShadowStack shadow_stack_;
};

}  // namespace n2sim::step
