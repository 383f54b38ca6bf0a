// Directives that emit numbers, strings and runs of bytes.
#include <fmt/core.h>

#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "assembler/source/directives.h"

namespace n2sim::assembly {
namespace {

Value item(Unit& unit, Cursor& text) {
  if (!text.at_end() && text.peek() != ',') return unit.parser.value(text);
  unit.reporter.warning(text.place(), "a value is missing next to a comma, so a 0 is stored");
  return {};
}

// A lone number is never negative, however large.
void octa(Unit& unit, Cursor& text) {
  const Operand half{.bytes = 8, .place = text.place()};
  Cursor after_number = text;
  after_number.word();
  const bool lone = is_digit(text.peek()) && (after_number.at_end() || after_number.peek() == ',');
  const std::int64_t low = unit.parser.constant(text);
  unit.emitter.emit(0, half, {.number = low});
  unit.emitter.emit(0, half, {.number = low < 0 && !lone ? -1 : 0});
}

void integer_list(Unit& unit, Cursor& text, int bytes) {
  do {
    if (bytes == 16) {
      octa(unit, text);
    } else {
      const Operand operand{.bytes = static_cast<std::uint8_t>(bytes), .place = text.place()};
      unit.emitter.emit(0, operand, item(unit, text));
    }
  } while (text.accept(','));
  if (text.peek() == '.') text.fail("this list takes whole numbers: for fractions, use .float");
}

void integers(Unit& unit, Cursor& text, int bytes) {
  if (text.at_end()) return;
  unit.emitter.begin_data(unit.statement, bytes);
  integer_list(unit, text, bytes);
}

void unaligned_integers(Unit& unit, Cursor& text, int bytes) {
  if (text.at_end()) return;
  unit.emitter.begin_data(unit.statement);
  integer_list(unit, text, bytes);
}

// GNU as rounds a tie away from zero, where C rounds it to even.
template <class Float>
Float read_magnitude(const char* digits, char** end) {
  const int mode = std::fegetround();
  std::fesetround(FE_TOWARDZERO);  // so that only a true tie, or more, looks like one
  const volatile long double wide = std::strtold(digits, end);
  std::fesetround(mode);
  const auto nearest = static_cast<Float>(wide);
  const Float above = std::nextafter(nearest, std::numeric_limits<Float>::infinity());
  return 2 * wide == static_cast<long double>(nearest) + above ? above : nearest;
}

std::uint64_t read_float(Cursor& text, int bytes) {
  const std::string_view rest = text.rest();
  if (rest.size() > 1 && rest[0] == '0' && is_letter(rest[1])) text.take(2);  // as in 0f1.5
  const bool negative = text.accept('-');
  if (!negative) text.accept('+');
  const std::string digits(text.rest().substr(0, text.rest().find(',')));
  char* end = nullptr;
  std::uint64_t bits =
      bytes == 4 ? std::bit_cast<Word>(read_magnitude<float>(digits.c_str(), &end))
                 : std::bit_cast<std::uint64_t>(read_magnitude<double>(digits.c_str(), &end));
  if (end == digits.c_str()) text.fail_expecting("a number such as 1.5 or 2e-3");
  const std::uint64_t sign = std::uint64_t{1} << (8 * bytes - 1);
  if (to_lower(digits.front()) == 'n') bits = sign - 1;  // the NaN that GNU as writes
  const std::uint64_t infinity = bytes == 4 ? 0x7f800000 : 0x7ff0000000000000;
  if (bits == infinity && to_lower(digits.front()) != 'i') {
    text.fail(fmt::format("the number is too large for {} bits", 8 * bytes));
  }
  text.take(end - digits.c_str());
  return negative ? bits | sign : bits;
}

void floats(Unit& unit, Cursor& text, int bytes) {
  if (text.at_end()) return;
  unit.emitter.begin_data(unit.statement);
  do {
    const Operand operand{.bytes = static_cast<std::uint8_t>(bytes), .place = text.place()};
    unit.emitter.emit(0, operand, {.number = static_cast<std::int64_t>(read_float(text, bytes))});
  } while (text.accept(','));
}

// `width` is the size of a character, or 0 for bytes with no zero after them.
void strings(Unit& unit, Cursor& text, int width) {
  unit.emitter.begin_data(unit.statement);
  while (!text.at_end()) {
    if (text.accept(',')) continue;
    std::string bytes = text.string();
    while (text.peek() == '"') bytes += text.string();
    if (width != 0) bytes += '\0';
    if (width > 1) {
      std::string wide(bytes.size() * width, '\0');
      for (std::size_t i = 0; i < bytes.size(); ++i) wide[i * width] = bytes[i];
      bytes = std::move(wide);
    }
    unit.emitter.emit(bytes, unit.statement);
  }
}

void repeat(Unit& unit, Value count, Fill fill, Place place) {
  if (count.name != nullptr) {
    unit.emitter.emit_gap({.kind = Gap::Kind::space, .fill = fill, .value = count, .place = place});
  } else if (count.number < 0) {
    unit.reporter.warning(place,
                          fmt::format("the count is {}, so nothing is reserved", count.number));
  } else {
    unit.emitter.emit_fill(count.number, fill, place);
  }
}

void space(Unit& unit, Cursor& text, int width) {
  unit.emitter.begin_data(unit.statement);
  const Place place = text.place();
  const Value count = text.at_end() ? Value{} : unit.parser.value(text);
  const std::int64_t pattern = text.accept(',') && !text.at_end() ? unit.parser.constant(text) : 0;
  repeat(unit, count, {static_cast<Word>(pattern), static_cast<std::uint8_t>(width)}, place);
}

void fill(Unit& unit, Cursor& text, int /*argument*/) {
  unit.emitter.begin_data(unit.statement);
  const Place place = text.place();
  const Value count = unit.parser.value(text);
  const std::int64_t width = text.accept(',') ? unit.parser.constant(text, 0, 8, "the size") : 1;
  const std::int64_t pattern = text.accept(',') ? unit.parser.constant(text) : 0;
  if (width == 0) return;
  repeat(unit, count, {static_cast<Word>(pattern), static_cast<std::uint8_t>(width)}, place);
}

void variable_length(Unit& unit, Cursor& text, int is_signed) {
  unit.emitter.begin_data(unit.statement);
  do {
    const Place place = text.place();
    const Value value = item(unit, text);
    if (value.name == nullptr) {
      unit.emitter.emit(leb128(value.number, is_signed != 0), place);
    } else {
      const Gap::Kind kind = is_signed != 0 ? Gap::Kind::sleb128 : Gap::Kind::uleb128;
      unit.emitter.emit_gap({.kind = kind, .value = value, .place = place});
    }
  } while (text.accept(','));
}

void binary_file(Unit& unit, Cursor& text, int /*argument*/) {
  unit.emitter.begin_data(unit.statement);
  const Place place = text.place();
  std::string_view bytes = unit.workspace.includes.binary(text.string(), place);
  const auto left = [&] { return static_cast<std::int64_t>(bytes.size()); };
  if (text.accept(',')) {
    bytes.remove_prefix(unit.parser.constant(text, 0, left(), "the number of bytes to skip"));
  }
  if (text.accept(',')) {
    const std::int64_t count = unit.parser.constant(text, 0, left(), "the number of bytes to take");
    if (count != 0) bytes = bytes.substr(0, count);
  }
  unit.emitter.emit(bytes, place);
}

// clang-format off
constexpr auto kDataDirectives = std::to_array<Directive>({
    {".byte", integers, 1},   {".dc.b", integers, 1},
    {".hword", integers, 2},  {".half", integers, 2},  {".short", integers, 2},
    {".dc.w", integers, 2},   {".dc", integers, 2},
    {".word", integers, 4},   {".int", integers, 4},   {".long", integers, 4},
    {".dc.l", integers, 4},   {".dc.a", integers, 4},
    {".quad", integers, 8},   {".dword", integers, 8}, {".octa", integers, 16},
    {".2byte", unaligned_integers, 2}, {".4byte", unaligned_integers, 4},
    {".8byte", unaligned_integers, 8}, {".16byte", unaligned_integers, 16},
    {".float", floats, 4},    {".single", floats, 4},  {".dc.s", floats, 4},
    {".double", floats, 8},   {".dc.d", floats, 8},
    {".ascii", strings, 0},   {".asciz", strings, 1},  {".string", strings, 1},
    {".string8", strings, 1}, {".string16", strings, 2},
    {".string32", strings, 4}, {".string64", strings, 8},
    {".skip", space, 1},      {".space", space, 1},    {".zero", space, 1},
    {".ds.b", space, 1},      {".ds.w", space, 2},     {".ds", space, 2},  {".ds.l", space, 4},
    {".dcb.b", space, 1},     {".dcb.w", space, 2},    {".dcb", space, 2}, {".dcb.l", space, 4},
    {".fill", fill},
    {".uleb128", variable_length, 0}, {".sleb128", variable_length, 1},
    {".incbin", binary_file},
});
// clang-format on

}  // namespace

std::span<const Directive> data_directives() { return kDataDirectives; }

}  // namespace n2sim::assembly
