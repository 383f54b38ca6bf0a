// The `f` core as a plain value that advances by one clock edge at a time.
#pragma once

#include <utility>

#include "sc_model/pipeline/pipe_align.h"
#include "sc_model/pipeline/pipe_execute.h"
#include "sc_model/pipeline/pipe_fetch.h"
#include "sc_model/pipeline/pipe_memory.h"
#include "sc_model/pipeline/pipe_predictor.h"
#include "sc_model/pipeline/pipe_return_predictor.h"

namespace n2sim::pipeline {

// Which slot each stage holds. An instruction moves on by changing hands, for copying it from
// stage to stage would take most of the time.
class Stages {
 public:
  Stages() = default;
  Stages(const Stages& other) { *this = other; }

  Stages& operator=(const Stages& other) {
    if (this != &other) {
      *d = *other.d;
      *e = *other.e;
      *m = *other.m;
      *a = *other.a;
      *w = *other.w;
    }
    return *this;
  }

 private:
  std::array<Slot, 5> slots_{};

 public:
  Slot* d = slots_.data();
  Slot* e = d + 1;
  Slot* m = d + 2;
  Slot* a = d + 3;
  Slot* w = d + 4;
};

class Core {
 public:
  using Probe = pipeline::Probe;
  static constexpr Variant kVariant = Variant::full;
  static constexpr bool kPipelinedFetch = true;

  // As just after reset.
  explicit Core(const Straps& straps)
      : straps_(straps),
        f_{.request_pc = straps.boot_address, .pc = straps.boot_address},
        control_registers_(ControlRegisters::after_reset(straps)) {
    settle();
  }

  InstructionRequest instruction_request() const { return request_; }
  DataRequest data_request() const { return pipeline::data_request(*in_.a); }
  bool retiring() const { return in_.w->valid; }
  Retirement retirement() const { return pipeline::retirement(*in_.w); }

  Probe probe(const Inputs& inputs) const {
    const auto of = [](const Slot* s) { return StageProbe{s->valid, s->pc, s->instruction}; };
    const Stall why = stall(inputs);
    return {f_.word(inputs.instruction),
            of(in_.d),
            of(in_.e),
            of(in_.m),
            of(in_.a),
            why,
            redirect_.flush,
            control_registers_};
  }

  const ControlRegisters& control_registers() const { return control_registers_; }
  RegisterFile& registers() { return registers_; }
  const RegisterFile& registers() const { return registers_; }

  // With a copy of the edge for the usual case, in which the compiler knows every gate.
  [[gnu::always_inline]] void clock(const Inputs& inputs) {
    const Stall why = stall(inputs);
    if (why == Stall::none && redirect_.flush == Flush::none) [[likely]] {
      edge(inputs, Stall::none, {});
    } else {
      edge(inputs, why, redirect_);
    }
    settle();
  }

 private:
  Stall stall(const Inputs& inputs) const {
    return stall_of(own_stall_, *in_.a, inputs.data.waitrequest);
  }

  [[gnu::always_inline]] void settle() {
    redirect_ = redirect_of(*in_.d, *in_.e, *in_.m, *in_.a, return_predictor_.guess());
    own_stall_ = own_stall_of(*in_.d, *in_.e, *in_.m, *in_.a, a_cycles_, redirect_);
    request_ = f_.request(redirect_);
  }

  // `stage` hands the slot that it has finished with back to `before`.
  template <class Enter>
  [[gnu::always_inline]] static void advance(Slot*& stage, Slot*& before, Gate gate, Enter enter) {
    if (gate == Gate::take || gate == Gate::drop) std::swap(stage, before);
    if (gate == Gate::take) enter(*stage);
    if (gate == Gate::discard || gate == Gate::drop) stage->become_bubble();
  }

  // From the last stage to the first, so that each reads its neighbour before that changes.
  [[gnu::always_inline]] void edge(const Inputs& inputs, Stall why, Redirect redirect) {
    StageProbe word = f_.word(inputs.instruction);
    const Counter counter = predictor_.look_up(word.pc);
    const Address return_guess = return_predictor_.guess();

    if (holds_a(why)) {
      in_.w->become_bubble();
      ++a_cycles_;
    } else {
      Slot& a = *in_.a;
      a.value = final_value(a, control_registers_, inputs.data.readdata, inputs.irq);
      registers_.write(a.rd, a.value);
      commit(a, control_registers_, shadow_stack_, straps_);
      std::swap(in_.w, in_.a);
      a_cycles_ = 0;
      if (!redirect.kills_m()) predictor_.train(*in_.m);
      if (straps_.return_predictor && !redirect.kills_e()) return_predictor_.follow(*in_.e);
    }

    // Whatever has just changed a control register that M looks at has also killed M, or has a
    // bubble behind it.
    advance(in_.a, in_.m, gate_of_a(why, redirect),
            [&](Slot& slot) { enter_a(slot, control_registers_, inputs.irq, straps_); });
    advance(in_.m, in_.e, gate_of_m(why, redirect), [](Slot& slot) { enter_m(slot); });
    // The bypass from A needs no multiplexer here, as its write has been made already.
    advance(in_.e, in_.d, gate_of_e(why, redirect), [&](Slot& slot) {
      enter_e(slot, [&](Reg reg) { return registers_.read(reg); }, *in_.m, *in_.a, return_guess);
    });
    advance(in_.d, in_.d, gate_of_d(why, redirect),
            [&](Slot& slot) { enter_d(slot, word, counter, straps_.return_predictor); });
    f_.clock(redirect, request_, inputs.instruction, why != Stall::none);
  }

  Straps straps_;
  Fetch f_;
  Stages in_;
  unsigned a_cycles_ = 0;
  // These three follow from the above, and are kept because each is needed several times a cycle.
  Redirect redirect_;
  Stall own_stall_ = Stall::none;
  InstructionRequest request_;
  ControlRegisters control_registers_;
  RegisterFile registers_;
  Predictor predictor_;
  ReturnPredictor return_predictor_;
  ShadowStack shadow_stack_;
};

}  // namespace n2sim::pipeline
