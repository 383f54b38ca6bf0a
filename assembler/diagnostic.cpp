#include "assembler/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace n2sim {
namespace {

std::string_view name(Severity severity) {
  switch (severity) {
    case Severity::error: return "error";
    case Severity::warning: return "warning";
    case Severity::note: break;
  }
  return "note";
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += render(diagnostic);
  return text;
}

}  // namespace

std::string render(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file;
  if (diagnostic.line != 0) text += fmt::format(":{}", diagnostic.line);
  if (diagnostic.column != 0) text += fmt::format(":{}", diagnostic.column);
  if (!text.empty()) text += ": ";
  text += fmt::format("{}: {}\n", name(diagnostic.severity), diagnostic.message);
  if (diagnostic.source_line.empty()) return text;

  text += fmt::format("{:5} | {}\n", diagnostic.line, diagnostic.source_line);
  if (diagnostic.column == 0) return text;
  std::string indent = diagnostic.source_line.substr(0, diagnostic.column - 1);
  std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
  return text + fmt::format("      | {}^\n", indent);
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(std::string file, std::string message)
    : InputError(
          std::vector<Diagnostic>{{.file = std::move(file), .message = std::move(message)}}) {}

}  // namespace n2sim
