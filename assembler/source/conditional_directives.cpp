// .if and its family.
#include <fmt/core.h>

#include <array>

#include "assembler/source/directives.h"

namespace n2sim::assembly {
namespace {

using Test = bool (*)(Unit& unit, Cursor& text);

template <Operator comparison>
bool against_zero(Unit& unit, Cursor& text) {
  return apply(comparison, unit.parser.constant(text), 0) != 0;
}

bool is_defined(Unit& unit, Cursor& text) {
  const Name* name = unit.names.find(text.symbol_name());
  return name != nullptr && name->kind != Name::Kind::undefined;
}

bool is_blank(Unit& /*unit*/, Cursor& text) { return text.take_rest().empty(); }

bool same_text(Unit& /*unit*/, Cursor& text) {
  const std::size_t comma = text.rest().find(',');
  if (comma == std::string_view::npos) text.fail("expected two texts with a comma between them");
  const std::string first = squeeze(text.take(comma));
  text.expect(',');
  return first == squeeze(text.take_rest());
}

bool same_string(Unit& /*unit*/, Cursor& text) {
  const std::string first = text.string();
  text.expect(',');
  return first == text.string();
}

// If the test cannot be read, no branch is taken.
void decide(Unit& unit, Cursor& text, Test test, bool wanted) {
  Condition& condition = unit.conditions.back();
  condition.active = false;
  if (condition.settled) {
    text.take_rest();
    return;
  }
  condition.settled = true;
  condition.active = test(unit, text) == wanted;
  condition.settled = condition.active;
}

template <Test test>
void begin(Unit& unit, Cursor& text, int wanted) {
  unit.conditions.push_back(
      {.place = unit.statement, .depth = unit.reader.depth(), .settled = unit.skipping()});
  decide(unit, text, test, wanted != 0);
}

Condition& innermost(Unit& unit) {
  if (unit.conditions.empty()) throw StatementError(unit.statement, "no .if comes before this");
  return unit.conditions.back();
}

void alternative(Unit& unit, Cursor& text, int is_last) {
  Condition& condition = innermost(unit);
  if (condition.in_else) {
    throw StatementError(unit.statement, fmt::format("the .if at {} has had its .else already",
                                                     unit.reporter.describe(condition.place)));
  }
  condition.in_else = is_last != 0;
  const Test always = [](Unit&, Cursor&) { return true; };
  decide(unit, text, condition.in_else ? always : against_zero<Operator::unequal>, true);
}

void end_if(Unit& unit, Cursor& /*text*/, int /*argument*/) {
  innermost(unit);
  unit.conditions.pop_back();
}

constexpr auto kConditionalDirectives = std::to_array<Directive>({
    {".if", begin<against_zero<Operator::unequal>>, 1, true},
    {".ifne", begin<against_zero<Operator::unequal>>, 1, true},
    {".ifeq", begin<against_zero<Operator::unequal>>, 0, true},
    {".iflt", begin<against_zero<Operator::less>>, 1, true},
    {".ifge", begin<against_zero<Operator::less>>, 0, true},
    {".ifgt", begin<against_zero<Operator::greater>>, 1, true},
    {".ifle", begin<against_zero<Operator::greater>>, 0, true},
    {".ifdef", begin<is_defined>, 1, true},
    {".ifndef", begin<is_defined>, 0, true},
    {".ifnotdef", begin<is_defined>, 0, true},
    {".ifb", begin<is_blank>, 1, true},
    {".ifnb", begin<is_blank>, 0, true},
    {".ifc", begin<same_text>, 1, true},
    {".ifnc", begin<same_text>, 0, true},
    {".ifeqs", begin<same_string>, 1, true},
    {".ifnes", begin<same_string>, 0, true},
    {".elseif", alternative, 0, true},
    {".else", alternative, 1, true},
    {".endif", end_if, 0, true},
});

}  // namespace

std::span<const Directive> conditional_directives() { return kConditionalDirectives; }

}  // namespace n2sim::assembly
