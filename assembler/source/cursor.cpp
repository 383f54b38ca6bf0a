#include "assembler/source/cursor.h"

#include <fmt/core.h>

#include <utility>

namespace n2sim::assembly {
namespace {

// Consumes what follows a backslash in a string.
char take_escape(std::string_view& text) {
  const bool hexadecimal = to_lower(text.front()) == 'x';
  if (!hexadecimal && !is_digit(text.front())) {
    const char c = text.front();
    text.remove_prefix(1);
    return c == 'v' ? '\v' : escaped_character(c);
  }
  if (hexadecimal) text.remove_prefix(1);
  unsigned code = 0;
  // GNU as takes any number of hexadecimal digits, and lets 8 and 9 into an octal escape.
  for (unsigned count = 0; !text.empty() && (hexadecimal || count < 3); ++count) {
    const unsigned digit = digit_value(text.front());
    if (std::cmp_greater_equal(digit, (hexadecimal ? 16 : 10))) break;
    code = code * (hexadecimal ? 16 : 8) + digit;
    text.remove_prefix(1);
  }
  return static_cast<char>(code);
}

}  // namespace

std::string_view Cursor::string_body() {
  if (peek() != '"') fail_expecting("a string in plain double quotes");
  const std::string_view literal = rest_.substr(0, literal_length(rest_));
  const std::string_view body = literal.substr(1, literal.size() - 2);
  const std::size_t backslashes = body.size() - (body.find_last_not_of('\\') + 1);
  if (literal.size() < 2 || !literal.ends_with('"') || backslashes % 2 != 0) {
    fail("the string is not closed: end it with \" on the same line");
  }
  take(literal.size());
  return body;
}

std::string_view Cursor::symbol_name() {
  if (peek() == '"') return string_body();
  if (!is_name_start(peek())) fail_expecting("a name");
  return word();
}

std::string Cursor::string() {
  std::string bytes;
  for (std::string_view body = string_body(); !body.empty();) {
    const char c = body.front();
    body.remove_prefix(1);
    bytes += c == '\\' ? take_escape(body) : c;
  }
  return bytes;
}

void Cursor::expect(char c) {
  if (!accept(c)) fail_expecting(fmt::format("'{}'", c));
}

void Cursor::expect_end() {
  if (at_end()) return;
  fail(fmt::format("unexpected {}: separate operands with commas, and start a comment with #",
                   quote(trim(rest()))));
}

void Cursor::fail_expecting(std::string_view what) {
  if (at_end()) fail(fmt::format("expected {} here", what));
  fail(fmt::format("expected {}, not {}", what, quote(trim(rest()))));
}

}  // namespace n2sim::assembly
