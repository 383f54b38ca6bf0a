#include "app/grade/lineage.h"

#include "sc_model/common/decode.h"

namespace n2sim::grade {

void Lineage::on_cycle(const CycleView& view) {
  const Retirement& retired = view.leader().retirement;
  if (!retired.valid || retired.cause != Cause::none) return;
  if (retired.store)
    memory_[retired.address] = registers_.at(number(register_b(retired.instruction)));
  if (retired.rd == Reg::zero) return;
  History& result = registers_.at(number(retired.rd));
  if (!retired.load) {
    result = computed(retired);
  } else if (const auto stored = memory_.find(retired.address); stored != memory_.end()) {
    result = stored->second;
  } else {
    result = registers_.at(number(register_a(retired.instruction)));  // given data, by its address
  }
}

Lineage::History Lineage::computed(const Retirement& retired) {
  const Word word = retired.instruction;
  const Control& control = decode(word);
  const Reg a = control.reads_a ? register_a(word) : Reg::zero;
  const Reg b = control.reads_b ? register_b(word) : Reg::zero;
  const bool adds_nothing =
      control.use_immediate ? control.immediate(word) == 0 : a == Reg::zero || b == Reg::zero;
  if ((a == Reg::zero && b == Reg::zero) || (control.alu_op == AluOp::add && adds_nothing)) {
    return registers_.at(number(a == Reg::zero ? b : a));
  }

  History result{.level = monitor_.depth()};
  for (const Reg source : {a, b}) {
    const History& input = registers_.at(number(source));
    result.spans_levels |=
        input.spans_levels || (input.level != kNoLevel && input.level != result.level);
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
