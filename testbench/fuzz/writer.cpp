#include "testbench/fuzz/writer.h"

#include <algorithm>

#include "sc_model/common/byte_lanes.h"

namespace n2sim::fuzz {
namespace {

constexpr std::array<Word, 16> kCorners{
    0,      1,      0xffffffff, 0x80000000, 0x7fffffff, 0xfffffffe, 0x80000001, 2,
    0x7fff, 0x8000, 0xffff,     0xffff8000, 0x80,       0xff,       31,         32};
constexpr std::span kExtremes(kCorners.data(), 5);
constexpr Address kLowStackTop = 0x7ff0;  // a core may have only 16 address lines

}  // namespace

Writer::Writer(const Repertoire& repertoire, Dice& source_of_chance, Sketch& sketch)
    : can(repertoire), dice(source_of_chance), sketch_(sketch) {
  const bool has_handler = can.recipe.exceptions || can.recipe.interrupts;
  for (unsigned i = 1; i < number(Reg::ra); ++i) {
    const auto reg = static_cast<Reg>(i);
    if (reg != Reg::sp && (!has_handler || (reg != Reg::et && reg != Reg::ea)))
      values_.push_back(reg);
  }
  dice.shuffle(values_);
  // bret takes its target from ba, which therefore has no role.
  std::swap(*std::ranges::find(values_, Reg::ba), values_[dice.below(values_.size() - 5)]);
  for (Reg* role : {&roles.base, &roles.fuel, &roles.counter, &roles.pointer, &roles.scratch}) {
    *role = values_.back();
    values_.pop_back();
  }
  hot_ = dice.between(2, 8);
}

void Writer::emit(const Line& line) {
  lines.push_back(line);
  if (can.uses_control_registers && kOp.of(line.word) == kRTypeOp && dice.percent(2)) {
    lines.back().word |= dice.word() & ignored_fields(line.word);
  }
  const Reg rd = decode(line.word).destination(line.word);
  // An interrupt changes these two at any time.
  if (rd != Reg::zero && rd != Reg::ea && rd != Reg::et) recent_.at(written_++ % 4) = rd;
}

Reg Writer::source() {
  const unsigned roll = dice.below(20);
  if (roll < 12) return dice.pick(recent_);
  if (roll < 16) return values_[dice.below(hot_)];
  if (roll < 18) return dice.pick(values_);
  if (roll == 18) return Reg::zero;
  return can.uses_control_registers && can.recipe.random_state
             ? static_cast<Reg>(dice.below(kRegisterCount))
             : Reg::ra;
}

Reg Writer::destination() {
  const unsigned roll = dice.below(32);
  Reg reg = roll < 22 ? values_[dice.below(hot_)] : dice.pick(values_);
  if (roll == 0) reg = Reg::zero;
  if (roll == 1 && in_frame) reg = Reg::ra;
  return reg == kept ? Reg::zero : reg;
}

Word Writer::corner_value() {
  const unsigned roll = dice.below(8);
  if (roll < 4) return dice.pick(kCorners);
  if (roll >= 6) return dice.word();
  const Word bit = Word{1} << dice.below(32);
  return roll == 4 ? bit : bit - 1;
}

Word Writer::immediate(Form form) {
  if (form != Form::c_a_imm5) return kImm16.with(corner_value());
  return kImm5.with(dice.percent(25) ? dice.pick(kCorners) : dice.word());
}

void Writer::with_random_operands(Word bits) {
  const Form form = instruction_of(bits).form;
  const Reg a = source();
  const Reg rd = destination();
  const Word c = kC.with(number(rd));
  switch (form) {
    case Form::none: return emit({bits});
    case Form::a: return emit({encode(bits, a)});
    case Form::c: return emit({bits | c});
    case Form::c_a: return emit({encode(bits, a) | c});
    case Form::c_a_b: return emit({encode(bits, a, source()) | c});
    case Form::c_a_imm5: return emit({encode(bits, a) | c | immediate(form)});
    case Form::memory: return emit({encode(bits, a) | immediate(form)});
    case Form::imm5: return emit({bits | kImm5.with(dice.word())});
    case Form::custom: return emit({bits | (dice.word() & ~kOp.mask())});
    case Form::c_control:
    case Form::control_a: {
      constexpr std::array<Word, 9> kImplemented{0, 1, 2, 3, 4, 4, 5, 7, 12};
      const Word control = kImm5.with(dice.percent(85) ? dice.pick(kImplemented) : dice.word());
      return emit({(form == Form::c_control ? bits | c : encode(bits, a)) | control});
    }
    default: return emit({encode(bits, a, rd) | immediate(form)});
  }
}

void Writer::compute(Unit unit) {
  if (can.of(unit).empty() || (unit == Unit::rdctl && !can.uses_control_registers)) return;
  if (unit == Unit::load) return access(can.of(unit));
  const Word bits = dice.pick(can.of(unit));
  if (unit == Unit::divide && !can.recipe.exceptions) {
    if (!can.sets_registers) return;
    // Neither 0 nor -1, even if it is cut to 16 bits.
    set(roles.scratch, (corner_value() | 1) & ~Word{4});
    const Reg dividend = source();
    emit({encode(bits, dividend, roles.scratch) | kC.with(number(destination()))});
  } else if (instruction_of(bits).form == Form::c_a_b && can.sets_registers && dice.percent(5)) {
    for (const Reg reg : {roles.pointer, roles.scratch}) set(reg, dice.pick(kExtremes));
    emit({encode(bits, roles.pointer, roles.scratch) | kC.with(number(destination()))});
  } else {
    with_random_operands(bits);
  }
  store_result(decode(bits).destination(lines.back().word));
}

void Writer::constant() {
  if (!can.sets_registers) return;
  const Reg reg = destination();
  set(reg, corner_value());
}

void Writer::access(const Repertoire::Ops& ops, bool misaligned) {
  if (ops.empty() || !(can.sets_registers || can.low)) return;
  const Word bits = dice.pick(ops);
  const Control& control = decode(bits);
  const unsigned step = misaligned ? 1 : size_of(control.access);
  // Half of all accesses share four words, so that loads meet fresh stores.
  const auto offset =
      static_cast<SignedWord>(dice.below((dice.percent(50) ? 16 : kDataBytes) / step) * step);
  const auto operand = [&] { return control.action == Action::load ? destination() : source(); };

  const unsigned way = dice.below(8);
  if (way < 2 && in_frame) {
    emit({encode(bits, Reg::sp, operand(), offset % kLocalBytes)});
  } else if (way < 4 && can.sets_registers) {
    SignedWord far = 0;
    if (can.has(op("addi"))) far = static_cast<std::int16_t>(corner_value());
    if (!can.has(op("orhi"))) far /= 2;
    deliver_address(roles.pointer, Label::data, offset - far);
    emit({encode(bits, roles.pointer, operand(), far)});
  } else {
    access_data(bits, operand(), offset);
  }
  if (control.action == Action::load) store_result(register_b(lines.back().word));
}

void Writer::access_from_link() {
  const Repertoire::Ops& ops = dice.percent(50) ? can.stores : can.of(Unit::load);
  if (ops.empty() || !can.has(op("nextpc"))) return;
  const Label here = new_label();
  emit({op("nextpc") | kC.with(number(roles.pointer))});
  place(here);
  gap();
  const Word bits = dice.pick(ops);
  const Word word = encode(bits, roles.pointer, destination());
  emit({word, Fixup::distance, Label::data, static_cast<SignedWord>(4 * dice.below(4)), here});
}

void Writer::access_data(Word bits, Reg reg, SignedWord offset) {
  if (can.low && (!can.sets_registers || dice.percent(25))) {
    emit({encode(bits, Reg::zero, reg), Fixup::lo, Label::data, offset});
  } else {
    emit({encode(bits, roles.base, reg, offset - kDataBytes / 2)});
  }
}

void Writer::store_result(Reg reg) {
  if (!can.recipe.stores_results || can.stores.empty() || !dice.percent(70)) return;
  if (!can.sets_registers && !can.low) return;
  const Word bits = can.has(op("stw")) ? op("stw") : can.stores.front();
  access_data(bits, reg, static_cast<SignedWord>(4 * dice.below(kDataBytes / 4)));
}

void Writer::store_all_values() {
  if (!can.has(op("stw")) || !can.sets_registers) return;
  for (const Reg reg : values_) {
    access_data(op("stw"), reg, static_cast<SignedWord>(4 * number(reg)));
  }
}

void Writer::housekeep() {
  if (!can.housekeeping.empty()) with_random_operands(dice.pick(can.housekeeping));
}

void Writer::gap() {
  constexpr std::array kHarmless{Unit::alu, Unit::alu, Unit::alu, Unit::shift, Unit::multiply};
  for (unsigned left = dice.below(4); left != 0; --left) {
    const Repertoire::Ops& ops = can.of(dice.pick(kHarmless));
    if (!ops.empty()) with_random_operands(dice.pick(ops));
  }
}

void Writer::load_literal(Reg reg, Line literal) {
  literal.kind = Line::Kind::data;
  const auto offset = static_cast<SignedWord>(kDataBytes + 4 * literals_.size());
  literals_.push_back(literal);
  emit({encode(op("ldw"), Reg::zero, reg), Fixup::lo, Label::data, offset});
}

void Writer::set(Reg reg, Word value) {
  const auto lower = static_cast<std::int16_t>(value);
  const bool adds = can.has(op("addi"));
  if (!adds && !can.has(op("ori"))) return load_literal(reg, {value});
  const Word upper = (adds ? value - static_cast<Word>(lower) : value) >> 16;
  Reg from = Reg::zero;
  if (upper != 0 && can.has(op("orhi"))) {
    emit({encode(op("orhi"), Reg::zero, reg, static_cast<SignedWord>(upper))});
    if (lower == 0) return;
    from = reg;
  }
  emit({encode(adds ? op("addi") : op("ori"), from, reg, lower)});
}

void Writer::set_address(Reg reg, Label label, SignedWord addend) {
  const bool near = can.low && addend >= -0x4000 && addend <= 0x5000;
  if (!near) emit({encode(op("orhi"), Reg::zero, reg), Fixup::hiadj, label, addend});
  if (can.has(op("addi")) || can.has(op("ori"))) {
    const Word bits = can.has(op("addi")) ? op("addi") : op("ori");
    emit({encode(bits, near ? Reg::zero : reg, reg), Fixup::lo, label, addend});
  } else {
    load_literal(reg, {0, Fixup::word, label, addend});
  }
}

void Writer::deliver_address(Reg reg, Label label, SignedWord addend) {
  set_address(reg, label, addend);
  relay(reg);
}

void Writer::relay(Reg reg) {
  const Word onto_itself = kA.with(number(reg)) | kC.with(number(reg));
  const auto unit = static_cast<Unit>(dice.below(kUnitCount));
  if (unit == Unit::shift && !can.of(unit).empty()) {
    emit({dice.pick(can.of(unit)) | onto_itself});
  } else if (unit == Unit::multiply && !can.economy && can.has(op("muli"))) {
    emit({encode(op("muli"), reg, reg, 1)});
  } else if (unit == Unit::divide && !can.of(unit).empty()) {
    set(roles.scratch, 1);
    emit({dice.pick(can.of(unit)) | onto_itself | kB.with(number(roles.scratch))});
  } else if (unit == Unit::load && can.has(op("stw"), op("ldw"))) {
    access_data(op("stw"), reg, kDataBytes - 4);
    access_data(op("ldw"), reg, kDataBytes - 4);
  } else if (unit == Unit::rdctl && can.uses_control_registers &&
             can.has(op("wrctl"), op("rdctl"))) {
    emit({encode(op("wrctl"), reg) | control_register(ControlReg::ienable)});
    emit({op("rdctl") | kC.with(number(reg)) | control_register(ControlReg::ienable)});
  }
  const Reg was_kept = std::exchange(kept, reg);
  gap();
  kept = was_kept;
}

void Writer::prologue() {
  if (!can.recipe.random_state) {
    const Repertoire::Ops& alu = can.of(Unit::alu);
    for (unsigned i = 1; i < kRegisterCount; ++i) {
      const auto reg = static_cast<Reg>(i);
      if (can.sets_registers) {
        const bool fits_low = can.low && can.board.stack_top > kLowStackTop;
        set(reg, reg != Reg::sp ? corner_value() : fits_low ? kLowStackTop : can.board.stack_top);
      } else if (!alu.empty()) {
        const Word bits = dice.pick(alu);
        emit({bits | (i << decode(bits).rd_shift)});
      }
    }
  }
  if (can.sets_registers) set_address(roles.base, Label::data, kDataBytes / 2);
}

Lines Writer::data() {
  Lines words{{.label = Label::data, .kind = Line::Kind::label}};
  for (SignedWord offset = 0; offset < kDataBytes; offset += 4) {
    words.push_back({.word = corner_value(), .kind = Line::Kind::data});
  }
  words.insert(words.end(), literals_.begin(), literals_.end());
  return words;
}

}  // namespace n2sim::fuzz
