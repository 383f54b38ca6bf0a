// Directives that define symbols and say what they are.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "assembler/source/directives.h"
#include "assembler/source/limits.h"

namespace n2sim::assembly {
namespace {

void equate(Unit& unit, Cursor& text, int how) {
  const std::string_view name = text.symbol_name();
  if (!text.accept(',')) {
    text.fail(fmt::format("a comma and a value must follow the name, as in .equ {}, 4", name));
  }
  assign(unit, name, text, static_cast<Assignment>(how));
}

// .set is also how the assembler's own switches are thrown.
void set(Unit& unit, Cursor& text, int how) {
  const std::string_view option = trim(text.rest());
  if (option == "at" || option == "noat") {
    unit.may_use_at = option == "at";
  } else if (option == "relaxsection" || option == "norelax") {
    unit.relaxes = option == "relaxsection";
  } else if (option == "relaxall") {
    text.fail("relaxall is not supported: far branches within a section are relaxed without it");
  } else if (option != "break" && option != "nobreak") {
    return equate(unit, text, how);
  }
  text.take_rest();
}

enum Binding { kGlobal, kWeak, kLocal };

void bind(Unit& unit, Cursor& text, int binding) {
  do {
    Name& name = unit.names.get(text.symbol_name());
    name.local = binding == kLocal;
    name.global = !name.local;
    name.weak = binding == kWeak || (name.weak && name.global);
  } while (text.accept(',') && !text.at_end());
}

void weak_reference(Unit& unit, Cursor& text, int /*argument*/) {
  const Place place = text.place();
  const std::string_view alias = text.symbol_name();
  text.expect(',');
  Name& target = unit.names.get(text.symbol_name());
  if (target.kind == Name::Kind::undefined && !target.used) target.weak = true;
  Name& name = begin_definition(unit, alias, place);
  name.kind = Name::Kind::equate;
  name.left = {&target};
}

void type(Unit& unit, Cursor& text, int /*argument*/) {
  Name& name = unit.names.get(text.symbol_name());
  text.accept(',');
  if (!text.accept('@')) text.accept('%');
  const std::string_view kind = text.symbol_name();
  if (kind == "function" || kind == "STT_FUNC") name.type = Symbol::Kind::function;
  if (kind == "object" || kind == "STT_OBJECT") name.type = Symbol::Kind::object;
}

void size(Unit& unit, Cursor& text, int /*argument*/) {
  Name& name = unit.names.get(text.symbol_name());
  text.expect(',');
  name.size = unit.parser.value(text);
}

// .comm name, size[, alignment] and .lcomm name, size
void common(Unit& unit, Cursor& text, int is_local) {
  const Place place = text.place();
  const std::string_view spelling = text.symbol_name();
  text.accept(',');
  const Word bytes = unit.parser.constant(text, 0, kMaxImageBytes, "the size");
  Word alignment = is_local != 0 ? std::min(std::bit_floor(bytes), 8U) : 0;
  if (text.accept(',')) alignment = unit.parser.constant(text, 0, 1 << 24, "the alignment");
  if (alignment != 0 && !std::has_single_bit(alignment))
    text.fail("the alignment is no power of 2");

  if (unit.names.get(spelling).kind == Name::Kind::common) return;
  Name& name = begin_definition(unit, spelling, place);
  name.type = Symbol::Kind::object;
  name.size = {.number = bytes};
  if (is_local != 0 || name.local)
    return unit.emitter.reserve_in_bss(name, bytes, alignment, place);
  name.kind = Name::Kind::common;
  name.global = true;
  name.left = {.number = alignment != 0 ? alignment : std::min(std::bit_ceil(bytes), 16U)};
}

// clang-format off
constexpr auto kSymbolDirectives = std::to_array<Directive>({
    {".equ", equate, static_cast<int>(Assignment::set)},
    {".set", set, static_cast<int>(Assignment::set)},
    {".equiv", equate, static_cast<int>(Assignment::once)},
    {".eqv", equate, static_cast<int>(Assignment::formula)},
    {".global", bind, kGlobal}, {".globl", bind, kGlobal},
    {".weak", bind, kWeak},     {".local", bind, kLocal},   {".weakref", weak_reference},
    {".type", type},            {".size", size},
    {".comm", common, 0},       {".common", common, 0},     {".lcomm", common, 1},
    {".extern", ignore_operands},   {".hidden", ignore_operands},
    {".internal", ignore_operands}, {".protected", ignore_operands},
});
// clang-format on

// Follows `x = x + 1` back to its root, so that a counter does not become a chain.
Value shortened(Value value) {
  const Name* name = value.name;
  if (name == nullptr || name->kind != Name::Kind::equate || name->weak) return value;
  if (name->left.name == nullptr) return value;
  return {name->left.name, apply(Operator::add, name->left.number, value.number)};
}

}  // namespace

void fail_redefinition(const Unit& unit, const Name& name, Place place) {
  const bool by_macro = place.call != 0 && place.offset == name.place.offset;
  throw StatementError(place, fmt::format("{} is already defined, at {}: {}", quote(name.text),
                                          unit.reporter.describe(name.place),
                                          by_macro ? "in a macro, end a label's name with \\@"
                                                   : "give one of them another name"));
}

Name& begin_definition(Unit& unit, std::string_view name, Place place) {
  Name* defined = &unit.names.get(name);
  if (defined->kind != Name::Kind::undefined) {
    if (!defined->redefinable) fail_redefinition(unit, *defined, place);
    defined = &unit.names.replace(*defined);
  }
  defined->redefinable = false;
  defined->place = place;
  return *defined;
}

void assign(Unit& unit, std::string_view name, Cursor& text, Assignment how) {
  if (name == ".") return move_origin(unit, text);
  const Name& old = unit.names.get(name);
  if (how != Assignment::set && old.kind != Name::Kind::undefined) {
    fail_redefinition(unit, old, unit.statement);
  }
  const std::string_view formula = text.rest();
  Value value;
  try {
    value = shortened(unit.parser.value(text));
  } catch (const StatementError& error) {
    // Defining it anyway spares an error at each use.
    unit.reporter.error(error.place, error.what());
    text.take_rest();
    how = Assignment::set;
  }
  Name& defined = begin_definition(unit, name, unit.statement);
  defined.kind = Name::Kind::equate;
  defined.left = value;
  defined.redefinable = how == Assignment::set;
  if (how == Assignment::formula) defined.formula = unit.names.keep(formula);
}

std::span<const Directive> symbol_directives() { return kSymbolDirectives; }

}  // namespace n2sim::assembly
