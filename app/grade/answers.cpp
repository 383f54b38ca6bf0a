#include "app/grade/answers.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "assembler/encoding.h"
#include "assembler/source/text.h"

namespace n2sim::grade {
namespace {

// Word processors and input methods put in dashes, curly quotes, hard spaces and full-width
// characters.
std::string as_typed(std::string_view text) {
  constexpr auto kBlanks =
      std::to_array<std::string_view>({"\u00a0", "\u3000", "\u2018", "\u2019", "\u201c", "\u201d"});
  std::string plain;
  while (!text.empty()) {
    const auto* blank = std::ranges::find_if(
        kBlanks, [&](std::string_view mark) { return text.starts_with(mark); });
    const std::string_view wide = text.substr(0, 3);
    if (blank != kBlanks.end()) {
      plain += ' ';
      text.remove_prefix(blank->size());
    } else if (wide == "\u2013" || wide == "\u2212") {
      plain += '-';
      text.remove_prefix(wide.size());
    } else if (wide.size() == 3 && wide >= "\uff01" && wide <= "\uff5e") {
      plain += static_cast<char>(' ' + ((wide[1] & 1) << 6 | (wide[2] & 0x3f)));
      text.remove_prefix(wide.size());
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

// Without case, spacing, quotes or a full stop.
std::string essence_of(std::string_view text) {
  std::string essence = assembly::lower_case(as_typed(text));
  std::erase_if(essence, [](char c) { return std::string_view(" \t\"'`").contains(c); });
  if (essence.ends_with('.')) essence.pop_back();
  return essence;
}

bool is_blank(const std::string& essence) { return essence.empty() || essence == "?"; }

std::optional<double> decimal_in(std::string_view text) {
  double value = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), value, std::chars_format::fixed);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

bool is_same_answer(const std::string& given, const std::string& right) {
  const std::optional<double> decimal = decimal_in(right);
  if (decimal && decimal_in(given) == decimal) return true;
  const std::optional<Word> number = number_in(right);
  return number ? number_in(given) == number : given == right;
}

}  // namespace

std::optional<Word> number_in(std::string_view text) {
  std::string plain = assembly::lower_case(text);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_'; });
  std::string_view digits = plain;
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  int base = 10;
  if (digits.starts_with("0x") || digits.starts_with("0b")) {
    base = digits[1] == 'x' ? 16 : 2;
    digits.remove_prefix(2);
  }
  Word number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (error != std::errc{} || end != digits.end() || (negative && number > 1U << 31))
    return std::nullopt;
  return negative ? -number : number;
}

bool can_be_written(std::string_view answer) {
  const std::string essence = essence_of(answer);
  return !is_blank(essence) && essence.find_first_of("#\n") == std::string::npos;
}

std::string mark_answer(const Case& test, const SourceFile& file) {
  std::string text = as_typed(decoded(file.text));
  if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
  std::istringstream lines(text);
  const std::string wanted = essence_of(test.question);
  Diagnostic place{.file = file.path};
  std::string given;
  unsigned number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.ends_with('\r')) line.pop_back();
    const std::string_view content = std::string_view(line).substr(0, line.find('#'));
    const std::size_t sign = content.find_first_of("=:");
    if (sign == std::string::npos || essence_of(content.substr(0, sign)) != wanted) continue;
    const std::string answer = essence_of(content.substr(sign + 1));
    if (is_blank(answer)) continue;
    const unsigned first = std::exchange(place.line, number);
    place.source_line = line;
    if (first != 0 && !is_same_answer(given, answer)) {
      place.message =
          fmt::format("line {} gives another answer to {}: keep one", first, test.question);
      return render(place);
    }
    given = answer;
  }
  const auto is_right = [&](const std::string& right) {
    return is_same_answer(given, essence_of(right));
  };
  if (!given.empty() && std::ranges::any_of(test.answers, is_right)) return {};
  const auto is_number = [](const std::string& one) { return number_in(one).has_value(); };
  if (given.empty()) {
    place.message = fmt::format("there is no answer: write a line '{} = ...'", test.question);
  } else if (!is_number(given) && std::ranges::all_of(test.answers, is_number)) {
    place.message = "give one whole number, with no unit or comma, and 0x before it if it is hex";
  } else {
    place.message = "this is not the right answer";
  }
  return render(place);
}

}  // namespace n2sim::grade
