#include "assembler/source/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace n2sim::assembly {
namespace {

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";  // comes with code pasted from a handout
constexpr char kDosEndOfFile = '\x1a';

constexpr auto kMattersToScrub = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("\t\r\f\v\x1a\"'#;/\xc2")) {
    table.at(static_cast<std::uint8_t>(c)) = true;
  }
  return table;
}();

// Of the comment or unusual white space that starts `text`; 0 if there is none.
std::size_t blank_length(std::string_view text, Dialect dialect) {
  const char c = text.front();
  if (c == '\t' || c == '\r' || c == '\f' || c == '\v' || c == kDosEndOfFile) return 1;
  if (c == '#' || text.starts_with("//") || (c == ';' && dialect == Dialect::epfl)) {
    return std::min(text.find('\n'), text.size());
  }
  if (text.starts_with("/*")) {
    const std::size_t close = text.find("*/", 2);
    return close == std::string_view::npos ? std::string_view::npos : close + 2;
  }
  return text.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 0;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

bool nearly_equal(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) a.remove_prefix(1), b.remove_prefix(1);
  while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
  if (a.size() == 2 && b.size() == 2) return a[0] == b[1] && a[1] == b[0];
  return a.size() <= 1 && b.size() <= 1;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string shown = "'";
  for (const char c : text.substr(0, kLongest)) {
    const bool control = static_cast<std::uint8_t>(c) < ' ' || c == '\x7f';
    shown += control ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
  }
  return shown + (text.size() > kLongest ? "...'" : "'");
}

std::size_t literal_length(std::string_view text) {
  const auto within_line = [&](std::size_t at) { return at < text.size() && text[at] != '\n'; };
  const char mark = text.front();
  std::size_t at = 1;
  while (within_line(at) && (mark == '\'' || text[at] != '"')) {
    at += text[at] == '\\' && within_line(at + 1) ? 2 : 1;
    if (mark == '\'') break;
  }
  return within_line(at) && text[at] == mark ? at + 1 : at;
}

char escaped_character(char c) {
  switch (c) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    default: return c;
  }
}

std::uint8_t character_value(std::string_view literal) {
  if (literal.size() < 2) return '\n';
  return literal[1] == '\\' && literal.size() > 2 ? escaped_character(literal[2]) : literal[1];
}

std::size_t scrub(std::string& text, Dialect dialect) {
  const std::string_view view = text;
  for (std::size_t at = 0; at < view.size();) {
    const char c = view[at];
    if (!kMattersToScrub[static_cast<std::uint8_t>(c)]) {
      ++at;
    } else if (c == '"' || c == '\'') {
      at += literal_length(view.substr(at));
    } else if (const std::size_t length = blank_length(view.substr(at), dialect); length != 0) {
      std::fill_n(&text[at], std::min(length, view.size() - at), ' ');
      if (length == std::string_view::npos) return at;
      at += length;
    } else {
      if (c == ';') text[at] = '\n';
      ++at;
    }
  }
  return std::string_view::npos;
}

std::string squeeze(std::string_view text) {
  std::string squeezed;
  bool after_space = false;
  while (!text.empty()) {
    const char c = text.front();
    const bool literal = c == '"' || c == '\'';
    const std::string_view token = text.substr(0, literal ? literal_length(text) : 1);
    text.remove_prefix(token.size());
    if (c != ' ') {
      const bool after_word =
          !squeezed.empty() && (is_name_part(squeezed.back()) || squeezed.back() == '"');
      if (after_space && after_word && (is_name_part(c) || literal || c == '\\')) squeezed += ' ';
      if (c == '\'') {
        squeezed += std::to_string(character_value(token));
      } else {
        squeezed += token;
      }
    }
    after_space = c == ' ';
  }
  return squeezed;
}

}  // namespace n2sim::assembly
