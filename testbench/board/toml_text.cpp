#include "testbench/board/toml_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "assembler/diagnostic.h"
#include "assembler/encoding.h"

namespace n2sim {
namespace {

// The length of the UTF-8 character at the start of `bytes`, or 0 if there is none.
std::size_t character_length(std::string_view bytes) {
  const auto leading_ones = [](char c) { return std::countl_one(static_cast<unsigned char>(c)); };
  const std::size_t length = leading_ones(bytes[0]);
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > bytes.size()) return 0;
  const auto continues = [&](char c) { return leading_ones(c) == 1; };
  return std::ranges::all_of(bytes.substr(1, length - 1), continues) ? length : 0;
}

// toml++ recurses once for each part of a dotted key, with no limit of its own.
void limit_dots(std::string_view text, const std::string& file) {
  unsigned line = 1;
  std::size_t dots = 0;
  for (const char c : text) {
    if (c == '\n') {
      ++line;
      dots = 0;
    } else if (c == '.' && ++dots > kMaxDotsInTomlLine) {
      throw InputError({{.file = file,
                         .line = line,
                         .message = fmt::format("a line may hold at most {} dots; split it",
                                                kMaxDotsInTomlLine)}});
    }
  }
}

}  // namespace

std::string as_toml_text(std::string_view bytes, const std::string& file) {
  if (bytes.size() > kMaxTomlBytes)
    throw InputError(file, fmt::format("a TOML file may hold at most {} MiB", kMaxTomlBytes >> 20));
  const std::string without_mark = decoded(std::string(bytes));
  bytes = without_mark;

  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = character_length(bytes);
    if (bytes[0] == '\r') {
      if (!bytes.starts_with("\r\n")) text += '\n';
    } else if (length != 0) {
      text += bytes.substr(0, length);
    } else {
      const auto code = static_cast<unsigned char>(bytes[0]);
      text += {static_cast<char>(0xc0 | code >> 6), static_cast<char>(0x80 | (code & 0x3f))};
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  limit_dots(text, file);
  return text;
}

}  // namespace n2sim
