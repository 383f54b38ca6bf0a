#include "assembler/source/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "assembler/source/limits.h"

namespace n2sim::assembly {

void Reader::push_file(std::uint32_t file, Place from, bool read_before) {
  if (files_ > kMaxIncludeDepth) {
    reporter_.stop(from, fmt::format("includes are nested deeper than the limit of {}: "
                                     "does a file include itself?",
                                     kMaxIncludeDepth));
  }
  const Sources::File& source = sources_[file];
  if (source.unclosed_comment) {
    reporter_.warning({file, *source.unclosed_comment},
                      "this comment runs to the end of the file: close it with */");
  }
  frames_.push_back({.rest = source.scrubbed, .place = {file}, .counted = read_before});
  ++files_;
}

void Reader::push_expansion(Frame frame, Place from) {
  if (expansion_depth() >= kMaxMacroDepth) {
    reporter_.stop(from, fmt::format("macros are nested deeper than the limit of {}: "
                                     "a macro that calls itself needs an .if that ends it",
                                     kMaxMacroDepth));
  }
  frames_.push_back(std::move(frame));
}

void Reader::push_call(std::shared_ptr<const Macro> macro, std::vector<std::string> arguments,
                       Place from) {
  // A call takes about as long as two plain statements, on top of its body.
  charge(2, arguments.size(), from);
  push_expansion({.macro = std::move(macro),
                  .arguments = std::move(arguments),
                  .call = sources_.add_call(from),
                  .serial = calls_++},
                 from);
}

void Reader::push_repetition(std::shared_ptr<const Macro> macro, std::uint64_t rounds,
                             std::vector<std::string> values) {
  if (rounds == 0 || macro->body.empty()) return;
  const Place from = macro->place;
  if (rounds > kMaxExpandedStatements) charge(rounds, 0, from);
  push_expansion({.macro = std::move(macro),
                  .arguments = std::move(values),
                  .rounds = rounds,
                  .serial = calls_},
                 from);
}

void Reader::charge(std::uint64_t statements, std::uint64_t bytes, Place place) {
  budget_.statements += statements;
  budget_.bytes += bytes;
  if (budget_.statements <= kMaxExpandedStatements && budget_.bytes <= kMaxExpandedBytes) return;
  reporter_.stop(place, fmt::format("macros, repetitions and includes expand to more than the "
                                    "limit of {} statements or {} MiB: for data, use .fill",
                                    kMaxExpandedStatements, kMaxExpandedBytes >> 20));
}

void Reader::charge_references(std::uint64_t count, Place place) {
  if (!frames_.back().counted) return;
  budget_.references += count;
  if (budget_.references <= kMaxExpandedReferences) return;
  reporter_.stop(place, fmt::format("macros, repetitions and includes expand to more than the "
                                    "limit of {} uses of labels",
                                    kMaxExpandedReferences));
}

bool Reader::refill(Frame& frame) {
  if (frame.macro == nullptr || frame.finished) return false;
  const Macro& macro = *frame.macro;
  if (frame.next_statement == macro.body.size()) {
    if (++frame.round >= frame.rounds) return false;
    frame.next_statement = 0;
  }
  const StoredStatement& stored = macro.body[frame.next_statement++];
  frame.rest = stored.text;
  frame.place = stored.place;
  frame.verbatim = stored.verbatim;
  if (frame.call != 0) frame.place.call = frame.call;

  const bool substitutes = frame.call != 0 || !macro.parameters.empty();
  if (substitutes && stored.text.find_first_of("\\&") != std::string::npos) {
    substitute(frame.expanded, stored.text, macro, frame.arguments.data() + frame.round,
               frame.serial, kMaxExpandedBytes - budget_.bytes);
    charge(0, std::max(frame.expanded.size(), stored.text.size()), frame.place);
    scrub(frame.expanded, dialect_);
    frame.rest = frame.expanded;
    frame.verbatim = false;
  }
  return true;
}

bool Reader::next_in_frame(Cursor& statement) {
  Frame& frame = frames_.back();
  for (;;) {
    while (frame.rest.empty()) {
      if (!refill(frame)) return false;
    }
    const std::string_view text = frame.rest.substr(0, frame.rest.find('\n'));
    const std::size_t length = std::min(text.size() + 1, frame.rest.size());
    statement = Cursor(text, frame.place, frame.verbatim);
    if (frame.counted) charge(1, length, frame.place);
    frame.rest.remove_prefix(length);
    if (frame.verbatim) frame.place.offset += length;
    if (!statement.at_end()) return true;
  }
}

bool Reader::next(Cursor& statement) {
  while (!frames_.empty()) {
    if (next_in_frame(statement)) return true;
    if (!in_expansion()) --files_;
    frames_.pop_back();
  }
  return false;
}

std::vector<StoredStatement> Reader::take_block(std::span<const std::string_view> open,
                                                std::string_view close, Place start) {
  std::vector<StoredStatement> body;
  std::size_t nesting = 1;
  for (Cursor statement; next_in_frame(statement);) {
    std::string_view text = statement.rest();
    Cursor ahead = statement;
    std::string_view word = ahead.word();
    while (ahead.accept(':')) word = ahead.word();
    if (word.starts_with('.')) {
      const std::string directive = lower_case(word);
      if (std::ranges::find(open, directive) != open.end()) ++nesting;
      if (directive == close && --nesting == 0) text = text.substr(0, word.data() - text.data());
    }
    if (!text.empty()) {
      body.push_back({std::string(trim(text)), statement.place(), statement.verbatim()});
    }
    if (nesting == 0) return body;
  }
  frames_.back().finished = true;
  throw StatementError(start, fmt::format("this block never ends: close it with {}", close));
}

// Frames are only emptied here, as the current statement may still point into one.
void Reader::leave_expansion() {
  frames_.back().rest = {};
  frames_.back().finished = true;
}

void Reader::leave_all() {
  for (Frame& frame : frames_) {
    frame.rest = {};
    frame.finished = true;
  }
}

}  // namespace n2sim::assembly
