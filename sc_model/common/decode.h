// The control signals of each instruction, worked out from the instruction table at compile time.
#pragma once

#include "sc_model/isa/instructions.h"

namespace n2sim {

enum class PcSource : std::uint8_t { next, branch, absolute, reg };

struct alignas(16) Control {
  Action action = Action::illegal;
  AluOp alu_op = AluOp::add;
  Access access = Access::word;
  PcSource pc_source = PcSource::next;
  bool reads_a = false;
  bool reads_b = false;
  bool use_immediate = false;
  bool links = false;  // the result is the address of the next instruction
  bool late = false;   // in the pipeline, the result is ready only in stage A

  // Shifts and masks rather than cases, so that picking a field takes no branch.
  std::uint8_t immediate_up = 0;
  bool immediate_is_signed = false;
  std::uint8_t rd_shift = 0;
  std::uint8_t rd_mask = 0;
  std::uint8_t rd_fixed = 0;

  constexpr Word immediate(Word word) const {
    return immediate_is_signed ? static_cast<Word>(signed_imm16(word))
                               : kImm16.of(word) << immediate_up;
  }
  constexpr Word operand_b(Word word, Word rb) const {
    return use_immediate ? immediate(word) : rb;
  }
  constexpr Reg destination(Word word) const {
    return static_cast<Reg>(((word >> rd_shift) & rd_mask) | rd_fixed);
  }
  constexpr bool shifts() const { return alu_op >= AluOp::sll && alu_op <= AluOp::ror; }
  constexpr bool multiplies() const { return alu_op >= AluOp::mul && alu_op <= AluOp::mulxuu; }
  constexpr bool accesses_memory() const {
    return action == Action::load || action == Action::store;
  }
};

constexpr Control control_for(const Instruction& row) {
  Control control{.action = row.action, .alu_op = row.alu_op, .access = row.access};
  if (row.action == Action::illegal || row.action == Action::unimplemented) return control;

  const auto is = [&](auto... forms) { return ((row.form == forms) || ...); };
  const auto does = [&](auto... actions) { return ((row.action == actions) || ...); };
  const bool returns = does(Action::ret, Action::eret, Action::bret);

  control.reads_a = returns || !is(Form::none, Form::c, Form::branch, Form::absolute, Form::imm5,
                                   Form::c_control);
  control.reads_b = is(Form::c_a_b, Form::a_b_branch) || does(Action::store);
  control.immediate_is_signed = is(Form::b_a_signed, Form::b_memory, Form::memory);
  control.use_immediate =
      control.immediate_is_signed || is(Form::b_a_unsigned, Form::b_a_high, Form::c_a_imm5);
  control.immediate_up = is(Form::b_a_high) ? 16 : 0;
  control.links = does(Action::call, Action::nextpc);
  control.late =
      control.shifts() || control.multiplies() || does(Action::divide, Action::load, Action::rdctl);

  if (does(Action::call)) {
    control.rd_fixed = number(Reg::ra);
  } else if (does(Action::compute, Action::divide, Action::load, Action::nextpc, Action::rdctl)) {
    control.rd_shift = kOp.of(row.bits) == kRTypeOp ? kC.shift : kB.shift;
    control.rd_mask = kRegisterCount - 1;
  }

  if (does(Action::branch)) {
    control.pc_source = PcSource::branch;
  } else if (is(Form::absolute)) {
    control.pc_source = PcSource::absolute;
  } else if (returns || does(Action::call, Action::jump)) {
    control.pc_source = PcSource::reg;
  }
  return control;
}

inline constexpr auto kControlByOpcode = [] {
  std::array<Control, kOpcodeCount> controls{};
  for (unsigned i = 0; i < kOpcodeCount; ++i) controls.at(i) = control_for(kInstructionByOpcode[i]);
  return controls;
}();

constexpr const Control& decode(Word word) { return kControlByOpcode[opcode_of(word)]; }

}  // namespace n2sim
