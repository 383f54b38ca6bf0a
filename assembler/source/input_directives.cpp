// Directives that decide what is read next: macros, repetitions and includes. Also messages.
#include <fmt/core.h>

#include <array>
#include <limits>
#include <utility>

#include "assembler/source/directives.h"

namespace n2sim::assembly {
namespace {

constexpr std::array<std::string_view, 1> kOpensMacro{".macro"};
constexpr std::array<std::string_view, 4> kOpensRepetition{".rept", ".rep", ".irp", ".irpc"};

// A block's first line. It is a copy, as the body is taken before this is read: so a fault in
// the first line does not let the body loose.
class Heading {
 public:
  explicit Heading(Cursor& text)
      : place_(text.place()), copy_(text.take_rest()), cursor_(copy_, place_, text.verbatim()) {
    text = {};
  }
  Cursor& text() { return cursor_; }

 private:
  Place place_;
  std::string copy_;
  Cursor cursor_;
};

void define_macro(Unit& unit, Cursor& text, int /*argument*/) {
  Heading heading(text);
  Macro macro{.place = unit.statement,
              .body = unit.reader.take_block(kOpensMacro, ".endm", unit.statement)};
  macro.name = heading.text().symbol_name();
  macro.parameters = read_parameters(heading.text());
  auto& known = unit.macros[lower_case(macro.name)];
  // A built-in header gives way to the user's own macro.
  if (known != nullptr && unit.workspace.sources[macro.place.file].built_in) return;
  if (known != nullptr && !unit.workspace.sources[known->place.file].built_in) {
    throw StatementError(unit.statement,
                         fmt::format("the macro {} is already defined, at {}: rename or .purgem it",
                                     quote(macro.name), unit.reporter.describe(known->place)));
  }
  known = std::make_shared<const Macro>(std::move(macro));
}

void purge_macros(Unit& unit, Cursor& text, int /*argument*/) {
  do {
    unit.macros.erase(lower_case(text.symbol_name()));
  } while (text.accept(','));
}

void exit_macro(Unit& unit, Cursor& /*text*/, int /*argument*/) {
  if (!unit.reader.in_expansion()) {
    return unit.reporter.warning(unit.statement, "this is outside any macro, so it is ignored");
  }
  while (!unit.conditions.empty() && unit.conditions.back().depth >= unit.reader.depth()) {
    unit.conditions.pop_back();
  }
  unit.reader.leave_expansion();
}

enum Repetition { kCount, kItems, kCharacters };

std::vector<std::string> read_characters(Cursor& text) {
  std::vector<std::string> characters;
  bool quoted = false;
  for (const char c : text.take_rest()) {
    if (c == '"') quoted = !quoted;
    if (c != '"' && (quoted || c != ' ')) characters.emplace_back(1, c);
  }
  return characters;
}

void repeat(Unit& unit, Cursor& text, int kind) {
  Heading heading(text);
  Macro macro{.place = unit.statement,
              .body = unit.reader.take_block(kOpensRepetition, ".endr", unit.statement)};
  std::vector<std::string> values;
  std::uint64_t rounds = 0;
  if (kind == kCount) {
    rounds = unit.parser.constant(heading.text(), 0, std::numeric_limits<std::int64_t>::max(),
                                  "the count");
    heading.text().expect_end();
  } else {
    macro.parameters.push_back({.name = std::string(heading.text().symbol_name())});
    heading.text().accept(',');
    values = kind == kItems ? read_list(heading.text()) : read_characters(heading.text());
    if (values.empty()) values.emplace_back();
    rounds = values.size();
  }
  unit.reader.push_repetition(std::make_shared<const Macro>(std::move(macro)), rounds,
                              std::move(values));
}

void stray_end(Unit& unit, Cursor& /*text*/, int /*argument*/) {
  unit.reporter.warning(unit.statement, "no block is open here, so this is ignored");
}

void include(Unit& unit, Cursor& text, int /*argument*/) {
  const Place place = text.place();
  const std::string name = text.string();
  try {
    const Includes::Found found = unit.workspace.includes.source(name, place);
    unit.reader.push_file(found.file, place, found.read_before);
  } catch (const StatementError&) {
    unit.workspace.lacks_a_file = true;
    throw;
  }
}

void end_input(Unit& unit, Cursor& text, int /*argument*/) {
  text.take_rest();
  unit.reader.leave_all();
}

void message(Unit& unit, Cursor& text, int is_error) {
  std::string words = text.at_end() ? "the source asks for a message here" : text.string();
  if (is_error != 0) throw StatementError(unit.statement, words);
  unit.reporter.warning(unit.statement, std::move(words));
}

// clang-format off
constexpr auto kInputDirectives = std::to_array<Directive>({
    {".macro", define_macro}, {".purgem", purge_macros}, {".exitm", exit_macro},
    {".rept", repeat, kCount}, {".rep", repeat, kCount},
    {".irp", repeat, kItems}, {".irpc", repeat, kCharacters},
    {".endm", stray_end},     {".endr", stray_end},
    {".include", include},    {".end", end_input},
    {".err", message, 1},     {".error", message, 1},    {".warning", message, 0},

    // These speak to debuggers and printers, and leave the image alone.
    {".file", ignore_operands},  {".loc", ignore_operands},    {".cfi_*", ignore_operands},
    {".ident", ignore_operands}, {".func", ignore_operands},   {".endfunc", ignore_operands},
    {".stabs", ignore_operands}, {".stabn", ignore_operands},  {".stabd", ignore_operands},
    {".list", ignore_operands},  {".nolist", ignore_operands}, {".title", ignore_operands},
    {".sbttl", ignore_operands}, {".psize", ignore_operands},  {".eject", ignore_operands},
    {".print", ignore_operands}, {".line", ignore_operands},   {".version", ignore_operands},
    {".noaltmacro", ignore_operands},
});
// clang-format on

}  // namespace

std::span<const Directive> input_directives() { return kInputDirectives; }

}  // namespace n2sim::assembly
