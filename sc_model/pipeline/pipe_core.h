// The `f` core as a plain value that advances by one clock edge at a time.
#pragma once

#include "sc_model/pipeline/pipe_align.h"
#include "sc_model/pipeline/pipe_execute.h"
#include "sc_model/pipeline/pipe_fetch.h"
#include "sc_model/pipeline/pipe_memory.h"
#include "sc_model/pipeline/pipe_predictor.h"
#include "sc_model/pipeline/pipe_return_predictor.h"

namespace n2sim::pipeline {

class Core {
 public:
  using Probe = pipeline::Probe;
  static constexpr Variant kVariant = Variant::full;
  static constexpr bool kPipelinedFetch = true;

  // As just after reset.
  explicit Core(const Straps& straps)
      : straps_(straps),
        f_{.request_pc = straps.boot_address, .pc = straps.boot_address},
        control_registers_(ControlRegisters::after_reset(straps)) {}

  constexpr InstructionRequest instruction_request() const { return f_.request(redirect_); }
  constexpr DataRequest data_request() const { return pipeline::data_request(a_); }
  constexpr bool retiring() const { return w_.valid; }
  constexpr const Retirement& retirement() const { return w_; }

  constexpr Probe probe(const Inputs& inputs) const {
    const auto of = [](const auto& s) { return StageProbe{s.valid, s.pc, s.instruction}; };
    return {
        f_.word(inputs.instruction), of(d_), of(e_), of(m_), of(a_), stall(inputs), redirect_.flush,
        control_registers_};
  }

  constexpr const ControlRegisters& control_registers() const { return control_registers_; }
  constexpr RegisterFile& registers() { return registers_; }
  constexpr const RegisterFile& registers() const { return registers_; }

  // From the last stage to the first, so that each reads its neighbour before that changes.
  [[gnu::always_inline]] void clock(const Inputs& inputs) {
    const Stall why = stall(inputs);
    const StageProbe word = f_.word(inputs.instruction);
    const Counter counter = predictor_.look_up(word.pc);
    const Address return_guess = return_predictor_.guess();

    const Word value = final_value(a_, control_registers_, inputs.data.readdata, inputs.irq);
    const Bypass from_a{a_.rd, value};
    const Bypass from_m{m_.rd, m_.result};
    if (holds_a(why)) {
      w_.valid = false;
      ++a_cycles_;
    } else {
      w_ = retired(a_, value);
      a_cycles_ = 0;
      registers_.write(a_.rd, value);
      commit(a_, control_registers_, shadow_stack_, straps_);
      if (!redirect_.kills_m()) predictor_.train(m_);
      if (straps_.return_predictor && !redirect_.kills_e()) return_predictor_.follow(e_);
    }

    // Whatever has just changed a control register that M looks at has also killed M, or has a
    // bubble behind it.
    advance(a_, gate_of_a(why, redirect_),
            [&] { return admitted(m_, control_registers_, inputs.irq, straps_); });
    advance(m_, gate_of_m(why, redirect_), [&] { return executed(e_); });
    const Bypass from_e{m_.rd, m_.result};
    advance(e_, gate_of_e(why, redirect_),
            [&] { return issued(d_, registers_, from_e, from_m, from_a, return_guess); });
    advance(d_, gate_of_d(why, redirect_),
            [&] { return decoded(word, counter, straps_.return_predictor); });
    f_.clock(redirect_, inputs.instruction, why != Stall::none);
    redirect_ = redirect_of(d_, e_, m_, a_, return_predictor_.guess());
  }

 private:
  constexpr Stall stall(const Inputs& inputs) const {
    return stall_of(d_, e_, m_, a_, a_cycles_, redirect_, inputs.data.waitrequest);
  }

  Straps straps_;
  Fetch f_;
  Slot d_, e_, m_, a_;
  Retirement w_;
  Redirect redirect_;  // follows from the stages; kept because three users a cycle need it
  unsigned a_cycles_ = 0;
  ControlRegisters control_registers_;
  RegisterFile registers_;
  Predictor predictor_;
  ReturnPredictor return_predictor_;
  ShadowStack shadow_stack_;
};

}  // namespace n2sim::pipeline
