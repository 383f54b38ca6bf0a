#include "app/grade/lineage.h"

#include "sc_model/common/decode.h"

namespace n2sim::grade {

void Lineage::on_cycle(const CycleView& view) {
  const Retirement& retired = view.leader().retirement;
  if (!retired.valid) return;
  if (retired.cause == Cause::none) follow(retired);
  if (monitor_.depth() + 1 != open_levels_.size())
    open_levels_.resize(monitor_.depth() + 1, ++calls_);
}

void Lineage::follow(const Retirement& retired) {
  const Reg a = register_a(retired.instruction);
  const Reg b = register_b(retired.instruction);
  if (retired.store) memory_[retired.address] = history_of(b);
  if (decode(retired.instruction).action == Action::branch) compare(a, b);
  if (retired.rd == Reg::zero) return;
  History& result = history_of(retired.rd);
  if (!retired.load) {
    result = computed(retired);
  } else if (const auto stored = memory_.find(retired.address); stored != memory_.end()) {
    result = stored->second;
  } else {
    result = derived(retired, a, Reg::zero);  // given data: following a pointer is work too
  }
}

bool Lineage::is_from_elsewhere(const History& history) const {
  return history.spans_levels ||
         (history.level != kNoLevel && history.level != open_levels_.back());
}

// A level also has a hand in a value that was chosen over its own.
void Lineage::compare(Reg a, Reg b) {
  if (a == Reg::zero || b == Reg::zero) return;
  if (is_from_elsewhere(history_of(a)) == is_from_elsewhere(history_of(b))) return;
  history_of(is_from_elsewhere(history_of(a)) ? b : a).spans_levels = true;
}

Lineage::History Lineage::computed(const Retirement& retired) {
  const Word word = retired.instruction;
  const Control& control = decode(word);
  const Reg a = control.reads_a ? register_a(word) : Reg::zero;
  const Reg b = control.reads_b ? register_b(word) : Reg::zero;
  const bool adds_nothing =
      control.use_immediate ? control.immediate(word) == 0 : a == Reg::zero || b == Reg::zero;
  if ((a == Reg::zero && b == Reg::zero) || (control.alu_op == AluOp::add && adds_nothing)) {
    return history_of(a == Reg::zero ? b : a);
  }
  return derived(retired, a, b);
}

Lineage::History Lineage::derived(const Retirement& retired, Reg a, Reg b) {
  History result{.level = open_levels_.back()};
  for (const Reg source : {a, b}) {
    const History& input = history_of(source);
    result.spans_levels |= is_from_elsewhere(input);
    result.makers |= input.makers;
    if (!result.loop) result.loop = input.loop;
  }
  const std::uint64_t maker = std::uint64_t{1} << retired.pc / 4 % 64;
  if ((result.makers & maker) != 0 && !result.spans_levels && retired.rd != Reg::sp) {
    result.loop = retired.pc;
    looping_levels_.insert(result.level);
  }
  result.makers |= maker;
  return result;
}

std::optional<Address> Lineage::lone_loop_behind(Reg reg) const {
  const History& history = registers_.at(number(reg));
  return history.spans_levels || looping_levels_.size() != 1 ? std::nullopt : history.loop;
}

}  // namespace n2sim::grade
