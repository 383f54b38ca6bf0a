// Splits each statement into labels and an operation, and hands that to whoever knows it.
#include "assembler/source/unit.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/source/directives.h"
#include "assembler/source/instruction.h"

namespace n2sim::assembly {
namespace {

const auto& directives_by_name() {
  static const auto kByName = [] {
    std::unordered_map<std::string_view, const Directive*> all;
    for (const auto table : {data_directives(), section_directives(), symbol_directives(),
                             conditional_directives(), input_directives()}) {
      for (const Directive& directive : table) all.emplace(directive.name, &directive);
    }
    return all;
  }();
  return kByName;
}

const Directive* find_directive(std::string_view word) {
  if (word.size() < 2 || word.front() != '.') return nullptr;
  const auto found =
      directives_by_name().find(word.starts_with(".cfi_") ? ".cfi_*" : lower_case(word));
  return found == directives_by_name().end() ? nullptr : found->second;
}

std::string suggest_directive(std::string_view word) {
  const std::string lower = lower_case(word);
  std::string_view best;
  for (const auto& [name, directive] : directives_by_name()) {
    if (nearly_equal(lower, name)) best = std::max(best, name);
  }
  return best.empty() ? "" : fmt::format(": did you mean {}?", best);
}

void define_label(Unit& unit, std::string_view word) {
  if (!is_digit(word.front())) {
    const Name* known = unit.names.find(word);
    if (known != nullptr && known->kind == Name::Kind::label &&
        known->position == unit.emitter.here()) {
      return;
    }
    Name& label = begin_definition(unit, word, unit.statement);
    if (!label.is_temporary()) unit.names.end_dollar_scope();
    return unit.emitter.define_label(label);
  }
  const std::string_view digits = word.substr(0, word.size() - (word.ends_with('$') ? 1 : 0));
  if (!std::ranges::all_of(digits, is_digit)) {
    throw StatementError(unit.statement,
                         fmt::format("{} cannot be a label: start it with a letter", quote(word)));
  }
  Name& label =
      digits == word ? unit.names.define_numeric(digits) : unit.names.dollar_label(digits);
  if (label.kind != Name::Kind::undefined) fail_redefinition(unit, label, unit.statement);
  label.place = unit.statement;
  unit.emitter.define_label(label);
}

bool call_macro(Unit& unit, std::string_view word, Cursor& text) {
  if (unit.macros.empty()) return false;
  const auto found = unit.macros.find(lower_case(word));
  if (found == unit.macros.end()) return false;
  unit.reader.push_call(found->second, read_arguments(*found->second, text), unit.statement);
  return true;
}

bool follows_semicolon(const Unit& unit, Place place) {
  const std::string_view text = unit.workspace.sources[place.file].source.text;
  if (place.offset == 0) return false;
  const std::size_t before = text.find_last_not_of(" \t", place.offset - 1);
  return before != std::string_view::npos && text[before] == ';';
}

[[noreturn]] void fail_unknown(Unit& unit, std::string_view word, Cursor& text) {
  if (word.empty()) text.fail_expecting("a label, an instruction or a directive");
  std::string message;
  if (word.front() == '.') {
    message = fmt::format("unknown directive {}{}", quote(word), suggest_directive(word));
  } else if (const std::string dotted = fmt::format(".{}", word); find_directive(dotted)) {
    message =
        fmt::format("unknown instruction {}: for the directive, write {}", quote(word), dotted);
  } else {
    message = fmt::format("unknown instruction {}{}", quote(word),
                          suggest_instruction(word, text.at_end()));
  }
  throw StatementError(unit.statement, message);
}

void run_statement(Unit& unit, Cursor& text) {
  std::string_view word;
  for (;;) {
    if (text.at_end()) return;
    unit.statement = text.place();
    word = text.peek() == '"' ? text.symbol_name() : text.word();
    if (word.empty() || !text.accept(':')) break;
    try {
      define_label(unit, word);
    } catch (const StatementError& error) {
      unit.reporter.error(error.place, error.what());
    }
  }
  if (!word.empty() && !is_digit(word.front()) && text.accept('=')) {
    assign(unit, word, text, text.accept('=') ? Assignment::formula : Assignment::set);
  } else if (const Directive* directive = find_directive(word)) {
    directive->run(unit, text, directive->argument);
  } else if (!call_macro(unit, word, text) && !assemble_instruction(unit, word, text)) {
    fail_unknown(unit, word, text);
  }
  text.expect_end();
}

// Inside a false condition, only the directives that can end it are looked at.
void skip_statement(Unit& unit, Cursor& text) {
  unit.statement = text.place();
  const Directive* directive = find_directive(text.word());
  if (directive != nullptr && directive->conditional)
    directive->run(unit, text, directive->argument);
}

void report(Unit& unit, Place start, const StatementError& error) {
  if (!follows_semicolon(unit, start)) return unit.reporter.error(error.place, error.what());
  unit.reporter.error(error.place,
                      fmt::format("{} (';' starts a new statement: for a comment use #, or for "
                                  "EPFL's dialect add --board epfl)",
                                  error.what()));
}

}  // namespace

void read_unit(Unit& unit) {
  unit.emitter.expect_statements(unit.workspace.sources[unit.file].line_starts.size());
  unit.reader.push_file(unit.file, {unit.file}, false);
  const bool lists = unit.workspace.options.listing != nullptr;
  for (Cursor text; unit.reader.next(text);) {
    const Place start = text.place();
    const bool listed = lists && !unit.skipping();
    if (listed) {
      unit.workspace.listed.push_back(
          begin_listed(text, unit.reader.expansion_depth(), *unit.emitter.here().subsection));
    }
    try {
      if (unit.skipping()) {
        skip_statement(unit, text);
      } else {
        run_statement(unit, text);
      }
    } catch (const StatementError& error) {
      report(unit, start, error);
    }
    unit.reader.charge_references(unit.parser.take_reference_count(), start);
    if (listed) end_listed(unit.workspace.listed.back());
  }
  for (const Condition& condition : unit.conditions) {
    unit.reporter.error(condition.place, "this condition never ends: close it with .endif");
  }
}

}  // namespace n2sim::assembly
