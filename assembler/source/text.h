// The character-level rules of the language.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "assembler/source/assemble.h"

namespace n2sim::assembly {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

inline constexpr auto kNameCharacters = [] {
  std::array<bool, 256> table{};
  for (unsigned code = 0; code < table.size(); ++code) {
    const auto c = static_cast<char>(code);
    table.at(code) = is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$' || code > 127;
  }
  return table;
}();

constexpr bool is_name_part(char c) { return kNameCharacters[static_cast<std::uint8_t>(c)]; }
constexpr bool is_name_start(char c) { return is_name_part(c) && !is_digit(c); }

// 16 or more for a character that is no hexadecimal digit.
constexpr unsigned digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return is_letter(c) ? to_lower(c) - 'a' + 10 : 16;
}

// A short name in lower case as one number, for quick lookups; 0 if it is too long.
constexpr std::uint64_t name_key(std::string_view name) {
  if (name.size() > sizeof(std::uint64_t)) return 0;
  std::uint64_t key = 0;
  for (const char c : name) key = key << 8 | static_cast<std::uint8_t>(to_lower(c));
  return key;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && text.front() == ' ') text.remove_prefix(1);
  while (!text.empty() && text.back() == ' ') text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text);

// By one letter added, dropped or changed, or by two swapped.
bool nearly_equal(std::string_view a, std::string_view b);

// In single quotes for a message, and shortened if it is long.
std::string quote(std::string_view text);

// Of the string or character constant that starts `text`. Neither runs past the end of a line.
std::size_t literal_length(std::string_view text);

// The code of a character constant such as 'a', 'a or '\n'.
std::uint8_t character_value(std::string_view literal);

// What a backslash followed by `c` stands for, in strings and character constants alike.
char escaped_character(char c);

// Turns comments and all white space into spaces and ends each statement with a line feed.
// Nothing moves, so an offset in the result is one in the file. Returns the offset of a comment
// that is never closed, or npos.
std::size_t scrub(std::string& text, Dialect dialect);

// Scrubbed text as GNU as hands it to macros: a space survives only between two words, and a
// character constant has become its number.
std::string squeeze(std::string_view text);

}  // namespace n2sim::assembly
