#include "assembler/source/expression.h"

#include <fmt/core.h>

#include <optional>

#include "assembler/source/limits.h"

namespace n2sim::assembly {
namespace {

struct Infix {
  Operator op;
  unsigned rank;  // a higher one binds tighter
};

// Unlike in C, shifts bind like *, and the bitwise operators bind tighter than +.
std::optional<Infix> take_infix(Cursor& text) {
  const char first = text.peek();
  if (first == '\n' || first == ',') return std::nullopt;
  Cursor after = text;
  after.take(1);
  const auto found = [&](Operator op, unsigned rank) {
    text = after;
    return Infix{op, rank};
  };
  switch (first) {
    case '*': return found(Operator::multiply, 6);
    case '/': return found(Operator::divide, 6);
    case '%': return found(Operator::remainder, 6);
    case '^': return found(Operator::bit_xor, 5);
    case '+': return found(Operator::add, 4);
    case '-': return found(Operator::subtract, 4);
    case '&':
      return after.accept('&') ? found(Operator::logical_and, 2) : found(Operator::bit_and, 5);
    case '|':
      return after.accept('|') ? found(Operator::logical_or, 1) : found(Operator::bit_or, 5);
    case '!':
      if (after.accept('=')) return found(Operator::unequal, 3);
      return found(after.accept('!') ? Operator::bit_xor : Operator::bit_or_not, 5);
    case '<':
      if (after.accept('<')) return found(Operator::shift_left, 6);
      if (after.accept('>')) return found(Operator::unequal, 3);
      return found(after.accept('=') ? Operator::less_equal : Operator::less, 3);
    case '>':
      if (after.accept('>')) return found(Operator::shift_right, 6);
      return found(after.accept('=') ? Operator::greater_equal : Operator::greater, 3);
    case '=':
      if (after.accept('=')) return found(Operator::equal, 3);
      return std::nullopt;
    default: return std::nullopt;
  }
}

std::optional<Operator> prefix_operator(char c) {
  switch (c) {
    case '-': return Operator::negate;
    case '~': return Operator::complement;
    case '!': return Operator::logical_not;
    default: return std::nullopt;
  }
}

bool is_symbol(Value value) {
  return value.name != nullptr && value.name->kind != Name::Kind::operation;
}

}  // namespace

Value ExpressionParser::value(Cursor& text) {
  formulas_read_ = 0;
  return binary(text, 0, 0);
}

Resolved ExpressionParser::resolve_now(Value value) {
  evaluator_.restart(Evaluator::Stage::reading);
  return evaluator_.evaluate(value);
}

std::int64_t ExpressionParser::constant(Cursor& text) {
  const Place place = text.place();
  const Resolved resolved = resolve_now(value(text));
  if (!resolved.is_constant()) throw StatementError(place, explain(resolved));
  return resolved.number;
}

std::int64_t ExpressionParser::constant(Cursor& text, std::int64_t lowest, std::int64_t highest,
                                        std::string_view what) {
  const Place place = text.place();
  const std::int64_t number = constant(text);
  if (number >= lowest && number <= highest) return number;
  throw StatementError(
      place, fmt::format("{} is {}, but must be {} to {}", what, number, lowest, highest));
}

Value ExpressionParser::binary(Cursor& text, unsigned above_rank, unsigned depth) {
  Value left = operand(text, depth);
  for (;;) {
    Cursor after = text;
    const std::optional<Infix> infix = take_infix(after);
    if (!infix || infix->rank <= above_rank) return left;
    const Place place = text.place();
    text = after;
    Value right;
    if (text.at_end() || text.peek() == ',') {
      reporter_.warning(place, "nothing follows this operator: 0 is assumed");
    } else {
      right = binary(text, infix->rank, depth);
      check_right_operand(infix->op, right, place);
    }
    left = combine(infix->op, left, right);
  }
}

void ExpressionParser::check_right_operand(Operator op, Value right, Place place) {
  if (right.name != nullptr) return;
  if ((op == Operator::divide || op == Operator::remainder) && right.number == 0) {
    reporter_.warning(place, "division by zero: 1 is used as the divisor");
  }
  if ((op == Operator::shift_left || op == Operator::shift_right) &&
      (right.number < 0 || right.number > 63)) {
    reporter_.warning(place, fmt::format("a shift by {} gives 0: use 0 to 63", right.number));
  }
}

Value ExpressionParser::operand(Cursor& text, unsigned depth) {
  if (depth > kMaxExpressionNesting) {
    text.fail(
        fmt::format("the expression is nested deeper than the limit of {}", kMaxExpressionNesting));
  }
  const char c = text.peek();
  if (is_digit(c)) return number(text);
  if (is_name_start(c) || c == '"') return symbol(text, depth);
  if (c == '\'') return character(text);
  if (text.accept('+')) return operand(text, depth + 1);
  if (const std::optional<Operator> op = prefix_operator(c)) {
    text.take(1);
    return combine(*op, operand(text, depth + 1), {});
  }
  if (c == '%') text.fail("%lo, %hi, %hiadj and %gprel go only around a whole 16-bit operand");
  if (!text.accept('(') && !text.accept('[')) text.fail_expecting("a number or a symbol");
  const Value inner = binary(text, 0, depth + 1);
  text.expect(c == '(' ? ')' : ']');
  return inner;
}

Value ExpressionParser::number(Cursor& text) {
  const std::string_view rest = text.rest();
  const auto at = [&](std::size_t index) { return index < rest.size() ? rest[index] : ' '; };
  unsigned radix = at(0) == '0' ? 8 : 10;
  if (radix == 8 && to_lower(at(1)) == 'x') radix = 16;
  if (radix == 8 && to_lower(at(1)) == 'b' && digit_value(at(2)) < 2) radix = 2;

  std::size_t length = radix == 16 || radix == 2 ? 2 : 0;
  std::uint64_t total = 0;
  for (; digit_value(at(length)) < radix; ++length) {
    if (__builtin_mul_overflow(total, radix, &total) ||
        __builtin_add_overflow(total, digit_value(at(length)), &total)) {
      text.fail("the number does not fit in 64 bits");
    }
  }
  const char suffix = at(length);
  if ((radix == 8 || radix == 10) && (suffix == 'b' || suffix == 'f' || suffix == '$')) {
    return numeric_label(text, length);
  }
  if (to_lower(at(length)) == 'u') ++length;
  while (to_lower(at(length)) == 'l') ++length;
  text.take(length);
  return {.number = static_cast<std::int64_t>(total)};
}

Value ExpressionParser::numeric_label(Cursor& text, std::size_t digits) {
  const std::string_view label = text.rest().substr(0, digits);
  const char direction = text.rest()[digits];
  Name* name = nullptr;
  if (direction == 'b') name = names_.previous_numeric(label);
  if (direction == 'f') name = &names_.next_numeric(label);
  if (direction == '$') name = &names_.dollar_label(label);
  if (name == nullptr) {
    text.fail(fmt::format("no label '{0}:' comes before this: for a later one, write {0}f", label));
  }
  text.take(digits + 1);
  return reference(*name);
}

Value ExpressionParser::character(Cursor& text) {
  const Place place = text.place();
  const std::string_view literal = text.take(literal_length(text.rest()));
  if (literal.starts_with("'\\0")) {
    reporter_.warning(place, "GNU as reads '\\0' as the digit '0', which is 48: write 0");
  }
  return {.number = character_value(literal)};
}

Value ExpressionParser::symbol(Cursor& text, unsigned depth) {
  const Place place = text.place();
  const std::string_view spelling = text.symbol_name();
  if (spelling == ".") {
    Name& here = names_.unnamed();
    here.kind = Name::Kind::label;
    here.position = emitter_.here();
    return reference(here);
  }
  Name& name = names_.get(spelling);
  if (!name.formula.empty()) {
    if (++formulas_read_ > kMaxExpressionNesting) {
      throw StatementError(place,
                           fmt::format("{} uses .eqv symbols more than the limit of {} times",
                                       quote(spelling), kMaxExpressionNesting));
    }
    Cursor formula(name.formula, place, false);
    return binary(formula, 0, depth + 1);
  }
  if (name.kind == Name::Kind::equate && name.left.name == nullptr && !name.weak) return name.left;
  return reference(name);
}

// What is folded here and what is left for later matches GNU as, as movia shows the difference.
Value ExpressionParser::combine(Operator op, Value left, Value right) {
  const auto folded = [&] { return apply(op, left.number, right.number); };
  if (left.name == nullptr && right.name == nullptr) return {.number = folded()};
  if (op != Operator::add && op != Operator::subtract) return deferred(op, left, right);
  if (right.name == nullptr) return {left.name, folded()};
  if (left.name == nullptr && op == Operator::add) return {right.name, folded()};
  if (!is_symbol(left) || !is_symbol(right)) return deferred(op, left, right);

  const Value both = {deferred(op, {left.name}, {right.name}).name, folded()};
  if (op == Operator::add || left.name->weak || right.name->weak) return both;
  if (resolve_now(left).base == nullptr) return both;
  const Resolved distance = resolve_now(both);
  return distance.is_constant() ? Value{.number = distance.number} : both;
}

Value ExpressionParser::deferred(Operator op, Value left, Value right) {
  Name& operation = names_.unnamed();
  operation.kind = Name::Kind::operation;
  operation.op = op;
  operation.left = left;
  operation.right = right;
  return reference(operation);
}

Value ExpressionParser::reference(Name& name) {
  name.used = true;
  ++references_;
  return {&name};
}

}  // namespace n2sim::assembly
