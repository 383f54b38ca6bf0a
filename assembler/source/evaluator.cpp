#include "assembler/source/evaluator.h"

#include <fmt/core.h>

#include "assembler/source/limits.h"
#include "assembler/source/text.h"

namespace n2sim::assembly {
namespace {

using Problem = Resolved::Problem;

constexpr bool is_comparison(Operator op) {
  return op >= Operator::equal && op <= Operator::greater_equal;
}

constexpr std::uint64_t truth(bool condition) { return condition ? ~std::uint64_t{0} : 0; }

// Unsigned, so that overflow wraps.
std::uint64_t wrapping(Operator op, std::int64_t left, std::int64_t right) {
  const auto a = static_cast<std::uint64_t>(left);
  const auto b = static_cast<std::uint64_t>(right);
  switch (op) {
    case Operator::multiply: return a * b;
    case Operator::divide:
      if (right == -1) return -a;
      return right == 0 ? left : left / right;
    case Operator::remainder: return right == 0 || right == -1 ? 0 : left % right;
    case Operator::shift_left: return b < 64 ? a << b : 0;
    case Operator::shift_right: return b < 64 ? a >> b : 0;
    case Operator::bit_or: return a | b;
    case Operator::bit_and: return a & b;
    case Operator::bit_xor: return a ^ b;
    case Operator::bit_or_not: return a | ~b;
    case Operator::add: return a + b;
    case Operator::subtract: return a - b;
    case Operator::equal: return truth(left == right);
    case Operator::unequal: return truth(left != right);
    case Operator::less: return truth(left < right);
    case Operator::less_equal: return truth(left <= right);
    case Operator::greater: return truth(left > right);
    case Operator::greater_equal: return truth(left >= right);
    case Operator::logical_and: return truth(a != 0 && b != 0) & 1;
    case Operator::logical_or: return truth(a != 0 || b != 0) & 1;
    case Operator::negate: return -a;
    case Operator::complement: return ~a;
    case Operator::logical_not: break;
  }
  return truth(a == 0) & 1;
}

}  // namespace

std::int64_t apply(Operator op, std::int64_t left, std::int64_t right) {
  return static_cast<std::int64_t>(wrapping(op, left, right));
}

Resolved Evaluator::evaluate(Value value, unsigned depth) {
  if (value.name == nullptr) return {.number = value.number};
  const Name& name = *value.name;
  if (depth > kMaxSymbolChain) return {.culprit = &name, .problem = Problem::too_deep};
  if (name.memo_generation != generation_) {
    name.memo_generation = generation_;
    name.memo = {.culprit = &name, .problem = Problem::circular};
    name.memo = resolve(name, depth + 1);
  }
  Resolved result = name.memo;
  result.number = apply(Operator::add, result.number, value.number);
  return result;
}

Resolved Evaluator::resolve(const Name& name, unsigned depth) {
  if (name.link != nullptr) {
    Resolved linked = evaluate({name.link}, depth);
    linked.base = this;
    return linked;
  }
  switch (name.kind) {
    case Name::Kind::label: return locate(name.position);
    case Name::Kind::equate: return evaluate(name.left, depth);
    case Name::Kind::operation: {
      const Resolved left = evaluate(name.left, depth);
      return combine(name, left, evaluate(name.right, depth));
    }
    case Name::Kind::undefined:
    case Name::Kind::common: break;
  }
  if (name.weak && stage_ == Stage::linked) return {.base = this};
  return {.culprit = &name, .problem = Problem::undefined};
}

Resolved Evaluator::locate(Position position) const {
  if (stage_ == Stage::reading) {
    return {.number = position.offset, .base = position.subsection, .gaps = position.gaps};
  }
  const InputSection& section = *position.subsection->section;
  if (stage_ == Stage::sizing) return {.number = section_offset(position), .base = &section};
  return {.number = section.address_of(section_offset(position)), .base = this};
}

Resolved Evaluator::combine(const Name& operation, const Resolved& left,
                            const Resolved& right) const {
  if (left.problem != Problem::none) return left;
  if (right.problem != Problem::none) return right;
  const Operator op = operation.op;
  if ((op == Operator::divide || op == Operator::remainder) && right.is_constant() &&
      right.number == 0) {
    return {.culprit = &operation, .problem = Problem::zero_divisor};
  }
  const std::int64_t number = apply(op, left.number, right.number);
  const bool same_base = left.base == right.base && left.gaps == right.gaps;
  if (same_base && (left.base == nullptr || op == Operator::subtract || is_comparison(op))) {
    return {.number = number};
  }
  Resolved result = left.base != nullptr ? left : right;
  result.number = number;
  const bool is_offset =
      (op == Operator::add && left.base == nullptr) ||
      ((op == Operator::add || op == Operator::subtract) && right.base == nullptr);
  if (is_offset || stage_ == Stage::linked) return result;
  return {.culprit = &operation, .problem = Problem::unplaced};
}

std::string explain(const Resolved& resolved) {
  switch (resolved.problem) {
    case Problem::undefined:
      return fmt::format("{} has no value here: define it first, with .equ",
                         quote(resolved.culprit->text));
    case Problem::circular:
      if (resolved.culprit->text.empty()) return "a symbol here is defined in terms of itself";
      return fmt::format("{} is defined in terms of itself", quote(resolved.culprit->text));
    case Problem::too_deep:
      return fmt::format("the value depends on a chain of symbols longer than the limit of {}",
                         kMaxSymbolChain);
    case Problem::zero_divisor: return "division by zero";
    case Problem::none:
    case Problem::unplaced: break;
  }
  return "this must be a constant, but it depends on an address that is not known yet";
}

}  // namespace n2sim::assembly
