#include "assembler/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace n2sim {
namespace {

template <class Span>
const Span* span_at(const std::vector<Span>& spans, Address address) {
  const auto after = std::ranges::upper_bound(spans, address, {}, &Span::address);
  if (after == spans.begin()) return nullptr;
  const Span& span = *std::prev(after);
  return address - span.address < span.size ? &span : nullptr;
}

std::string_view line_of(std::string_view text, unsigned line) {
  for (; line > 1; --line) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

std::optional<Word> find_symbol(const Program& program, std::string_view name) {
  std::optional<Word> local;
  for (const Symbol& symbol : program.symbols) {
    if (symbol.name != name) continue;
    if (symbol.global) return symbol.value;
    if (!local) local = symbol.value;
  }
  return local;
}

std::string describe_address(const Program& program, Address address) {
  if (const Section* section = span_at(program.sections, address)) {
    auto symbol = std::ranges::upper_bound(program.symbols, address, {}, &Symbol::value);
    while (symbol != program.symbols.begin() && (--symbol)->value >= section->address) {
      if (symbol->kind == Symbol::Kind::constant) continue;
      if (symbol->value == address) return symbol->name;
      return fmt::format("{}+{:#x}", symbol->name, address - symbol->value);
    }
  }
  return fmt::format("{:#010x}", address);
}

Diagnostic diagnostic_at(const Program& program, Address address, Severity severity,
                         std::string message) {
  Diagnostic diagnostic{.severity = severity, .message = std::move(message)};
  if (const LineSpan* span = span_at(program.lines, address)) {
    const SourceFile& file = program.files.at(span->file);
    diagnostic.file = file.path;
    diagnostic.line = span->line;
    diagnostic.source_line = line_of(file.text, span->line);
  }
  return diagnostic;
}

}  // namespace n2sim
