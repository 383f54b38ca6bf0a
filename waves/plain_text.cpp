#include "waves/plain_text.h"

#include <algorithm>
#include <array>
#include <bit>

namespace n2sim {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

// The bytes of the character that `text` starts with, or 0 if it cannot be shown.
std::size_t printable_prefix(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return first >= ' ' && first <= '~';
  const std::size_t size = std::countl_one(first);
  if (size < 2 || size > 4 || size > text.size()) return 0;
  char32_t code = first & (0x7f >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!continues_character(byte)) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  constexpr std::array<char32_t, 3> kLeast{0xa0, 0x800, 0x10000};
  const bool reserved = (code >= 0xd800 && code < 0xe000) || (code & 0xfffe) == 0xfffe;
  return code >= kLeast.at(size - 2) && code <= 0x10ffff && !reserved ? size : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t size = printable_prefix(text);
    result += size == 0 ? "?" : text.substr(0, size);
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '&': escaped += "&amp;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::size_t length_of(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

std::string shortened(std::string_view text, std::size_t most) {
  if (length_of(text) <= most) return std::string(text);
  if (most == 0) return {};
  std::size_t end = 0;
  for (std::size_t kept = 0; continues_character(text[end]) || ++kept < most;) ++end;
  return std::string(text.substr(0, end)) + "~";
}

}  // namespace n2sim
