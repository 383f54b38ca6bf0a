#include "testbench/fuzz/exceptions.h"

#include "sc_model/common/shadow_stack.h"

namespace n2sim::fuzz {
namespace {

void write_control(Writer& out, ControlReg control, Reg from) {
  out.emit({encode(op("wrctl"), from) | control_register(control)});
}

void undefined_instruction(Writer& out) {
  Word word = out.dice.word();
  if (out.dice.percent(50)) word = (word & ~kOp.mask()) | kRTypeOp;
  while (!instruction_of(word).name.empty()) word = out.dice.word();
  out.emit({word});
}

void failing_division(Writer& out) {
  if (out.can.of(Unit::divide).empty()) return;
  const Word bits = out.dice.pick(out.can.of(Unit::divide));
  out.set(out.roles.pointer, out.dice.percent(70) ? 0x80000000 : out.corner_value());
  out.set(out.roles.scratch, out.dice.percent(70) ? 0xffffffff : 0);
  out.emit(
      {encode(bits, out.roles.pointer, out.roles.scratch) | kC.with(number(out.destination()))});
}

// To the next instruction, which is where a core gets to whether it traps or drops the low bits.
void misaligned_jump(Writer& out, bool shadow_stack) {
  const Label next = out.new_label();
  const auto by = static_cast<SignedWord>(out.dice.between(1, 3));
  const Word bits = out.dice.pick(std::array{op("jmp"), op("callr"), op("ret"), op("br")});
  // On e the call would be made, and never be taken off the shadow stack.
  const bool stays_open = bits == op("callr") && out.can.economy && shadow_stack;
  if (bits == op("br")) {
    if (out.can.conditional_branches.empty() || out.can.recipe.portable) return;
    const Word branch = out.dice.pick(out.can.conditional_branches);
    const Reg a = out.source();
    const bool always = out.can.has(bits) && out.dice.percent(25);
    out.emit({always ? bits : encode(branch, a, out.source()), Fixup::branch, next, by});
  } else if (out.can.has(bits) && (bits == op("jmp") || out.in_frame) && !stays_open) {
    const Reg reg = bits == op("ret") ? Reg::ra : out.roles.pointer;
    out.deliver_address(reg, next, by);
    out.emit({encode(bits, reg)});
  }
  out.place(next);
}

// With interrupts off, for one would take ea and estatus.
void return_from_nowhere(Writer& out) {
  const bool from_break = out.dice.percent(50);
  const Word bits = from_break ? op("bret") : op("eret");
  if (!out.can.has(bits, op("wrctl")) || !out.can.sets_registers) return;
  const Label next = out.new_label();
  const bool misaligned = out.can.recipe.exceptions && out.dice.percent(20);
  write_control(out, ControlReg::status, Reg::zero);
  write_control(out, from_break ? ControlReg::bstatus : ControlReg::estatus, out.source());
  out.deliver_address(register_a(bits), next, misaligned ? 2 : 0);
  out.emit({bits});
  out.gap();
  out.place(next);
}

}  // namespace

void write_handler(Writer& out) {
  if (out.can.recipe.interrupts) {
    const Label leave = out.new_label();
    for (const ControlReg control : {ControlReg::estatus, ControlReg::ipending}) {
      out.emit({op("rdctl") | kC.with(number(Reg::et)) | control_register(control)});
      out.emit({encode(op("beq"), Reg::et), Fixup::branch, leave});
    }
    out.emit({encode(op("addi"), Reg::ea, Reg::ea, -4)});
    out.place(leave);
  }
  if (out.can.recipe.interrupts || out.can.recipe.exceptions) out.emit({op("eret")});
}

void enable_interrupts(Writer& out) {
  if (!out.can.recipe.interrupts) return;
  const Reg reg = out.roles.scratch;
  out.set(reg, out.dice.percent(60) ? 0xffffffff : out.dice.word());
  write_control(out, ControlReg::ienable, reg);
  out.set(reg, 1);
  write_control(out, ControlReg::status, reg);
}

void raise_exception(Writer& out, bool shadow_stack) {
  if (!out.can.recipe.exceptions) return;
  const unsigned kind = out.dice.below(8);
  if (kind < 2) {
    if (!out.can.trapping.empty()) out.with_random_operands(out.dice.pick(out.can.trapping));
  } else if (kind == 2) {
    if (out.can.has(op("custom")) && !out.can.recipe.portable) undefined_instruction(out);
  } else if (kind < 5) {
    out.access(kind == 3 ? out.can.stores : out.can.of(Unit::load), true);
  } else if (out.can.sets_registers) {
    kind == 5 ? failing_division(out) : misaligned_jump(out, shadow_stack);
  }
}

void use_control_register(Writer& out) {
  if (!out.can.uses_control_registers || !out.can.has(op("wrctl"))) return;
  out.dice.percent(25) ? return_from_nowhere(out) : out.with_random_operands(op("wrctl"));
  if (out.dice.percent(30)) out.compute(Unit::rdctl);
  if (out.dice.percent(60)) enable_interrupts(out);
}

void overflow_shadow_stack(Writer& out) {
  constexpr Word kLevels = ShadowStack::kDepth + 2;
  if (!out.can.has_deep_stack || !out.can.recipe.exceptions || !out.can.has_frames ||
      !out.can.has(op("call"), op("ret"), op("beq"), op("br"))) {
    return;
  }
  const Reg fuel = out.roles.fuel;
  const Label deeper = out.new_label(LabelKind::subroutine);
  const Label unwind = out.new_label();
  const Label done = out.new_label();
  out.set(fuel, kLevels);
  out.emit({op("call"), Fixup::absolute, deeper});
  out.emit({op("br"), Fixup::branch, done});
  out.place(deeper);
  out.emit({encode(op("beq"), fuel), Fixup::branch, unwind});
  out.emit({encode(op("addi"), fuel, fuel, -1)});
  out.emit({encode(op("addi"), Reg::sp, Reg::sp, -4)});
  out.emit({encode(op("stw"), Reg::sp, Reg::ra)});
  out.emit({op("call"), Fixup::absolute, deeper});
  out.emit({encode(op("ldw"), Reg::sp, Reg::ra)});
  out.emit({encode(op("addi"), Reg::sp, Reg::sp, 4)});
  out.place(unwind);
  out.emit({op("ret")});
  out.place(done);
}

}  // namespace n2sim::fuzz
