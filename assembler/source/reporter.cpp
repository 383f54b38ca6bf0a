#include "assembler/source/reporter.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "assembler/source/limits.h"

namespace n2sim::assembly {

// A statement in a loop or in a recursive macro is reported once.
bool Reporter::is_new(Severity severity, Place place) {
  return seen_.emplace(severity, place.file, place.offset, sources_.outermost(place).offset).second;
}

void Reporter::error(Place place, std::string message) {
  if (is_new(Severity::error, place)) {
    ++errors_;
    messages_.push_back({Severity::error, place, std::move(message)});
  } else {
    ++repeated_errors_;
  }
  if (errors_ >= kMaxMessages || repeated_errors_ >= 10 * kMaxMessages) {
    std::vector<Diagnostic> all = diagnostics();
    all.push_back({.severity = Severity::note, .message = "too many errors: stopping here"});
    throw InputError(std::move(all));
  }
}

void Reporter::warning(Place place, std::string message) {
  if (messages_.size() - errors_ < kMaxMessages && is_new(Severity::warning, place)) {
    messages_.push_back({Severity::warning, place, std::move(message)});
  }
}

void Reporter::stop(Place place, std::string message) {
  messages_.push_back({Severity::error, place, std::move(message)});
  throw InputError(diagnostics());
}

void Reporter::check() const {
  if (errors_ != 0) throw InputError(diagnostics());
}

std::string Reporter::describe(Place place) const {
  place = sources_.outermost(place);
  return fmt::format("{}:{}", sources_[place.file].source.path, sources_.line_of(place));
}

Diagnostic Reporter::locate(Severity severity, Place place, std::string text) const {
  constexpr std::size_t kLongestQuotedLine = 1000;
  const Sources::File& file = sources_[place.file];
  const unsigned line = sources_.line_of(place);
  const std::string_view quoted = sources_.line_text(place.file, line);
  return {.severity = severity,
          .file = file.source.path,
          .line = line,
          .column = place.offset - file.line_starts[line - 1] + 1,
          .message = std::move(text),
          .source_line = std::string(quoted.substr(0, kLongestQuotedLine))};
}

std::vector<Diagnostic> Reporter::diagnostics() const {
  std::vector<Message> sorted = messages_;
  std::ranges::stable_sort(sorted, {}, [&](const Message& message) {
    const Place place = sources_.outermost(message.place);
    return std::pair(place.file, place.offset);
  });
  std::vector<Diagnostic> all;
  for (Message& message : sorted) {
    Place place = message.place;
    while (sources_[place.file].built_in && place.call != 0) place = sources_.caller_of(place);
    all.push_back(locate(message.severity, place, std::move(message.text)));
    if (place.call != 0) {
      all.push_back(locate(Severity::note, sources_.outermost(place), "in the macro called here"));
    }
  }
  return all;
}

}  // namespace n2sim::assembly
