#include "testbench/hdl/verilog/tokens.h"

#include <algorithm>
#include <charconv>

#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

constexpr std::size_t kMaxTokens = 10'000'000;

std::size_t word_end(std::string_view text, bool with_dollars) {
  std::size_t end = 1;
  while (end < text.size() && (is_word_part(text[end]) || (with_dollars && text[end] == '$')))
    ++end;
  return end;
}

// 0 if it does not end on its line.
std::size_t string_end(std::string_view text) {
  for (std::size_t i = 1; i < text.size() && text[i] != '\n'; ++i) {
    if (text[i] == '"') return i + 1;
    if (text[i] == '\\') ++i;
  }
  return 0;
}

Token first_token(std::string_view text) {
  const auto token = [&](Token::Kind kind, std::size_t size) {
    return Token{.text = text.substr(0, size), .kind = kind};
  };
  switch (text[0]) {
    case '"': return token(Token::Kind::string, string_end(text));
    case '\\': return token(Token::Kind::escaped_name, text.find_first_of(" \t\n\f"));
    case '$': return token(Token::Kind::task, word_end(text, true));
    case '`': return token(Token::Kind::directive, word_end(text, false));
    default: break;
  }
  return is_word_part(text[0]) ? token(Token::Kind::word, word_end(text, false))
                               : token(Token::Kind::other, 1);
}

// `line NUMBER "FILE" LEVEL, where level 1 enters a file.
Place after_line_directive(std::string_view line, Place place, const SourceSet& sources,
                           bool trusted) {
  const auto file = sources.file_of(line.substr(line.find('"') + 1));
  if (!file && line.ends_with(" 1") && !trusted) {
    sources.refuse(place, "this `include is not of a file in the given folders");
  }
  line.remove_prefix(line.find(' ') + 1);
  std::from_chars(line.data(), line.data() + line.size(), place.line);
  return {file.value_or(place.file), place.line, 1};
}

}  // namespace

std::vector<Token> read_tokens(std::string_view text, const SourceSet& sources, bool trusted) {
  std::vector<Token> tokens;
  Place place{0, 1, 1};
  bool joined = false;
  const auto advance = [&](std::size_t count) {
    place.advance(text.substr(0, count));
    text.remove_prefix(std::min(count, text.size()));
    joined = false;
  };
  while (!text.empty()) {
    if (text.starts_with("`line ")) {
      const std::string_view line = text.substr(0, text.find('\n'));
      const Place next = after_line_directive(line, place, sources, trusted);
      advance(line.size() + 1);
      place = next;
    } else if (text.starts_with("//")) {
      advance(text.find('\n'));
    } else if (text.starts_with("/*")) {
      advance(std::min(text.find("*/", 2), text.size()) + 2);
    } else if (std::isspace(static_cast<unsigned char>(text[0])) != 0) {
      advance(1);
    } else {
      Token token = first_token(text);
      if (token.text.empty())
        throw InputError({sources.diagnostic(place, "this string has no end")});
      if (tokens.size() == kMaxTokens) throw InputError("", "the sources expand to too much text");
      token.place = place;
      token.joined = joined;
      tokens.push_back(token);
      advance(token.text.size());
      joined = true;
    }
  }
  return tokens;
}

}  // namespace n2sim::hdl
