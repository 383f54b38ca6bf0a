#include "testbench/hdl/tool_messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

constexpr std::size_t kMaxMessages = 10;

bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

unsigned take_number(std::string_view& text) {
  unsigned number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(end - text.data());
  skip(text, ":");
  return number;
}

// Takes "FILE:LINE:COLUMN:" from the start, if it is there.
std::optional<Place> take_place(std::string_view& text, const SourceSet& sources) {
  const auto file = sources.file_of(text);
  if (!file) return std::nullopt;
  skip(text, sources.copy_name(*file) + ":");
  const unsigned line = take_number(text);
  return Place{*file, line, take_number(text)};
}

void add_message(ToolMessages& messages, Severity severity, std::optional<Place> place,
                 std::string_view text, const SourceSet& sources) {
  auto& list = severity == Severity::error ? messages.errors : messages.warnings;
  if (list.size() == kMaxMessages) return;
  skip(text, " ");
  Diagnostic message = place ? sources.diagnostic(*place, text)
                             : Diagnostic{.message = sources.with_real_names(text)};
  message.severity = severity;
  const auto same = [&](const Diagnostic& other) { return render(other) == render(message); };
  if (std::ranges::none_of(list, same)) list.push_back(std::move(message));
}

// GHDL counts a tab as reaching the next multiple of 8.
unsigned column_in_bytes(const Place& place, const SourceSet& sources) {
  const std::string line = sources.diagnostic(place, "").source_line;
  unsigned bytes = 0;
  for (unsigned shown = 0; shown + 1 < place.column && bytes < line.size(); ++bytes) {
    shown = line[bytes] == '\t' ? shown / 8 * 8 + 8 : shown + 1;
  }
  return bytes + 1;
}

}  // namespace

ToolMessages read_verilator_messages(std::string_view output, const SourceSet& sources) {
  ToolMessages messages;
  for (std::string_view line : split(output, '\n')) {
    const bool error = skip(line, "%Error");
    if (!error && !skip(line, "%Warning-")) continue;
    const std::string_view code = line.substr(0, line.find(": "));
    if (!error && !is_among(code, "LATCH MULTIDRIVEN IMPLICIT SELRANGE")) continue;
    line.remove_prefix(std::min(code.size() + 2, line.size()));
    const auto place = take_place(line, sources);
    skip(line, " ");
    if (line.starts_with("Exiting due to") || line.starts_with("This may be because")) continue;
    std::string text(line);
    if (skip(line, "Cannot find file containing module: ")) {
      text = fmt::format("none of the given files has the module {}", line);
    } else if (code == "-NOTIMING") {
      text = "a core cannot wait inside a block: put @(...) only at the head of an always";
    }
    add_message(messages, error ? Severity::error : Severity::warning, place, text, sources);
  }
  return messages;
}

ToolMessages read_ghdl_messages(std::string_view output, const SourceSet& sources) {
  ToolMessages messages;
  for (std::string_view line : split(output, '\n')) {
    auto place = take_place(line, sources);
    if (place) {
      if (line.starts_with("warning:") || line.starts_with("note:") || line.starts_with('@'))
        continue;
      place->column = column_in_bytes(*place, sources);
      skip(line, "error:");
      if (line.contains("(in default configuration")) continue;
      if (line.ends_with("is not bound")) {
        add_message(messages, Severity::error, place,
                    std::string(line) + ": none of the given files has such an entity", sources);
        continue;
      }
    } else {
      const std::string_view program = line.substr(0, line.find(':'));
      if (!program.starts_with('/') || !program.contains("ghdl")) continue;
      line.remove_prefix(std::min(program.size() + 1, line.size()));
      skip(line, "error:");
      const bool sums_up =
          line.ends_with("compilation error") || line.ends_with("during elaboration");
      if (line.starts_with("warning:") || sums_up) continue;
    }
    add_message(messages, Severity::error, place, line, sources);
  }
  return messages;
}

void throw_errors(const ToolMessages& messages, std::string_view tool, std::string_view output,
                  const SourceSet& sources) {
  constexpr std::size_t kMaxShown = 1000;
  if (!messages.errors.empty()) throw InputError(messages.errors);
  throw InputError("", fmt::format("{} failed on these sources\n{}", tool,
                                   sources.with_real_names(output.substr(0, kMaxShown))));
}

}  // namespace n2sim::hdl
