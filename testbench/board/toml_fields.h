// Reading a TOML document with care: every mistake has a line and a column.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "assembler/diagnostic.h"
#include "sc_model/platform/board.h"
#include "sc_model/platform/input_script.h"

namespace n2sim {

// Ends the reading of one part of the document.
struct Mistake {
  toml::source_position at;
  std::string message;
};

// A key and its value.
struct TomlField {
  std::string_view name;
  const toml::node& value;

  [[noreturn]] void refuse(std::string message) const {
    throw Mistake{value.source().begin, std::move(message)};
  }

  std::uint64_t number(std::uint64_t most, std::uint64_t least = 0) const {
    const auto* integer = value.as_integer();
    if (integer == nullptr || std::cmp_less(integer->get(), least) ||
        std::cmp_greater(integer->get(), most))
      refuse(fmt::format("'{}' takes a whole number from {} to {}", name, least, most));
    return integer->get();
  }

  const std::string& text() const {
    if (!value.is_string() || value.as_string()->get().empty())
      refuse(fmt::format("'{}' takes text in quotes, and not empty", name));
    return value.as_string()->get();
  }

  // A list's elements, or else the one value.
  std::vector<TomlField> items() const {
    if (!value.is_array()) return {*this};
    std::vector<TomlField> all;
    for (const toml::node& item : *value.as_array()) all.push_back({name, item});
    if (all.empty()) refuse(fmt::format("the list of '{}' is empty", name));
    return all;
  }
};

inline std::optional<TomlField> field_of(const toml::table& table, std::string_view name) {
  const toml::node* value = table.get(name);
  return value == nullptr ? std::nullopt : std::optional(TomlField{name, *value});
}

class Mistakes {
 public:
  Mistakes(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  // Notes whatever mistake ends `read`.
  template <class Read>
  void attempt(Read read) {
    try {
      read();
    } catch (const toml::parse_error& error) {
      add({error.source().begin, std::string(error.description())});
    } catch (const Mistake& mistake) {
      add(mistake);
    }
  }

  void add(const Mistake& mistake) {
    const auto is_same = [&](const Diagnostic& error) {
      return error.line == mistake.at.line && error.message == mistake.message;
    };
    if (errors_.size() == kMaxErrors || std::ranges::any_of(errors_, is_same)) return;
    std::string_view line = text_;
    for (unsigned i = 1; i < mistake.at.line; ++i)
      line.remove_prefix(std::min(line.find('\n'), line.size() - 1) + 1);
    line = line.substr(0, line.find('\n'));
    errors_.push_back({.file = file_,
                       .line = mistake.at.line,
                       .column = mistake.at.column,
                       .message = mistake.message,
                       .source_line = std::string(line.size() <= kMaxQuotedLine ? line : "")});
  }

  bool any() const { return !errors_.empty(); }
  void throw_if_any() const {
    if (any()) throw InputError(errors_);
  }

 private:
  static constexpr std::size_t kMaxErrors = 20;
  static constexpr std::size_t kMaxQuotedLine = 200;

  std::string_view text_;
  std::string file_;
  std::vector<Diagnostic> errors_;
};

// A list of events, as in an input script.
InputScript read_input_events(const TomlField& events, const Board& board, Mistakes& mistakes);

}  // namespace n2sim
