#include "testbench/fuzz/jumps.h"

namespace n2sim::fuzz {
namespace {

void jump_directly(Writer& out, Word bits, Label target) {
  out.emit(
      {bits, decode(bits).pc_source == PcSource::branch ? Fixup::branch : Fixup::absolute, target});
}

void jump_by_register(Writer& out, Word bits, Reg reg, Label target) {
  out.deliver_address(reg, target);
  out.emit({encode(bits, reg)});
}

}  // namespace

bool jumps(const Repertoire& can) {
  return !can.direct_jumps.empty() || (can.has(op("jmp")) && can.sets_registers);
}

void jump_to(Writer& out, Label target) {
  const bool indirect = out.can.has(op("jmp")) && out.can.sets_registers;
  if (out.can.direct_jumps.empty() || (indirect && out.dice.percent(40))) {
    jump_by_register(out, op("jmp"), out.roles.pointer, target);
  } else {
    jump_directly(out, out.dice.pick(out.can.direct_jumps), target);
  }
}

void call_to(Writer& out, Label target) {
  const bool indirect = out.can.has(op("callr")) && out.can.sets_registers;
  if (!out.can.has(op("call")) || (indirect && out.dice.percent(40))) {
    jump_by_register(out, op("callr"), out.dice.percent(15) ? Reg::ra : out.roles.pointer, target);
  } else {
    jump_directly(out, op("call"), target);
  }
}

void return_to_caller(Writer& out, bool shadow_stack) {
  if (shadow_stack && out.can.sets_registers && out.can.has(op("xor")) && out.dice.percent(20)) {
    // First a return that is one bit off, which the shadow stack must refuse.
    const Word flip = encode(op("xor"), Reg::ra, out.roles.scratch) | kC.with(number(Reg::ra));
    const unsigned bit = out.dice.below(out.can.has(op("orhi")) ? 32 : 15);
    out.set(out.roles.scratch, Word{1} << bit);
    for (const Word word : {flip, op("ret"), flip}) out.emit({word});
  }
  // Two ways that no compiler takes. The assembler refuses to spell the first.
  const Word odd = out.dice.percent(50) ? op("jmp") : op("callr");
  const bool may_be_odd = out.can.uses_control_registers && !shadow_stack && out.can.has(odd);
  out.emit({may_be_odd && out.dice.percent(15) ? encode(odd, Reg::ra) : op("ret")});
}

void end_program(Writer& out) {
  const Repertoire& can = out.can;
  out.place(Label::end);
  const bool breaks = can.has(op("break"));
  if (breaks && can.recipe.exceptions) return out.emit({op("break")});
  for (const Word bits : {op("br"), op("jmpi"), op("beq"), op("bge"), op("bgeu")}) {
    if (can.has(bits)) return jump_directly(out, bits, Label::end);
  }
  breaks ? out.emit({op("break")}) : jump_directly(out, op("br"), Label::end);
}

void branch_on_zero(Writer& out, Reg reg, bool zero, Label target) {
  const auto emit_test = [&](bool when_zero, Label to) {
    std::array choices = when_zero ? std::array{op("beq"), op("bge"), op("bgeu")}
                                   : std::array{op("bne"), op("blt"), op("bltu")};
    out.dice.shuffle(choices);
    for (const Word bits : choices) {
      if (!out.can.has(bits)) continue;
      out.emit({encode(bits, Reg::zero, reg), Fixup::branch, to});
      return true;
    }
    return false;
  };
  if (emit_test(zero, target)) return;
  const Label otherwise = out.new_label();
  emit_test(!zero, otherwise);
  jump_directly(out, out.can.direct_jumps.front(), target);
  out.place(otherwise);
}

bool branch_by_chance(Writer& out, Label target) {
  if (out.can.conditional_branches.empty()) return false;
  const Word bits = out.dice.pick(out.can.conditional_branches);
  const Reg a = out.source();
  Reg b = out.source();
  // Values that differ in one bit at most are what a comparator gets wrong.
  if (out.can.sets_registers && out.can.has(op("xor")) && out.dice.percent(15)) {
    b = out.roles.scratch;
    out.set(b, out.dice.percent(25) ? 0 : Word{1} << out.dice.below(32));
    out.emit({encode(op("xor"), a, b) | kC.with(number(b))});
  }
  out.emit({encode(bits, a, b), Fixup::branch, target});
  return true;
}

void never_run(Writer& out) {
  if (!out.can.uses_control_registers) return;
  for (unsigned left = out.dice.below(3); left != 0; --left) {
    Word word = out.dice.word();
    if (out.dice.percent(75)) {
      const Word bits = out.dice.pick(kInstructions).bits;
      word = bits | (word & ~(kOp.mask() | (kOp.of(bits) == kRTypeOp ? kOpx.mask() : 0)));
    }
    out.lines.push_back({.word = word, .kind = Line::Kind::data});
  }
}

}  // namespace n2sim::fuzz
