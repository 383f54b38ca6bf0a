// Directives that choose where the next bytes go: sections, alignment and .org.
#include <fmt/core.h>

#include <array>
#include <bit>

#include "assembler/source/directives.h"

namespace n2sim::assembly {
namespace {

constexpr std::array<std::string_view, 4> kStandardSections{".text", ".data", ".bss", ".sdata"};

std::int64_t optional_number(Unit& unit, Cursor& text) {
  return text.at_end() ? 0 : unit.parser.constant(text);
}

void standard_section(Unit& unit, Cursor& text, int index) {
  const std::string_view name = kStandardSections.at(index);
  const std::int64_t subsection = optional_number(unit, text);
  unit.emitter.switch_to(unit.emitter.standard_section(name, unit.statement),
                         name == ".sdata" ? 0 : subsection);
  if (name == ".text" || name == ".data") unit.emitter.forget_alignment();
}

std::string section_name(Cursor& text) {
  if (text.peek() == '"') return text.string();
  const std::string_view name = text.take(text.rest().find_first_of(" ,"));
  if (name.empty()) text.fail_expecting("the name of a section, such as .text");
  return std::string(name);
}

void add_flag(SectionFlags& flags, char letter, Place place) {
  switch (letter) {
    case 'a': flags.loaded = !flags.for_tools; break;
    case 'w': flags.writable = true; break;
    case 'x': flags.executable = true; break;
    case 'M': flags.merge = true; break;
    case 'S': flags.strings = true; break;
    case 's':
    case 'G':
    case 'R':
    case 'e': break;
    case 'T': throw StatementError(place, "thread-local sections are not supported: use .data");
    default:
      throw StatementError(place, fmt::format("unknown section flag {}: use a, w, x, s, M or S",
                                              quote({&letter, 1})));
  }
}

// , "flags", @type, entry size
void read_attributes(Unit& unit, Cursor& text, SectionFlags& flags) {
  const Place place = text.place();
  for (const char letter : text.string()) add_flag(flags, letter, place);
  if (!text.accept(',')) return;
  if (text.accept('@') || text.accept('%') || text.peek() == '"') {
    flags.zeros = text.symbol_name() == "nobits";
    if (!text.accept(',')) return;
  }
  if (flags.merge) flags.entry_size = unit.parser.constant(text, 0, 1 << 16, "the entry size");
  text.take_rest();  // a group's name
}

void named_section(Unit& unit, Cursor& text, int push) {
  const std::string name = section_name(text);
  SectionFlags flags = default_flags(name);
  std::int64_t subsection = 0;
  bool more = text.accept(',');
  if (more && push != 0 && is_digit(text.peek())) {
    subsection = unit.parser.constant(text);
    more = text.accept(',');
  }
  if (more) read_attributes(unit, text, flags);
  if (push != 0) unit.emitter.push_section();
  unit.emitter.switch_to(unit.emitter.section(name, flags, unit.statement), subsection);
  if (push == 0) unit.emitter.forget_alignment();
}

void pop_section(Unit& unit, Cursor& /*text*/, int /*argument*/) {
  if (unit.emitter.pop_section()) return;
  unit.reporter.warning(unit.statement, "no .pushsection comes before this, so it is ignored");
}

void previous(Unit& unit, Cursor& /*text*/, int /*argument*/) { unit.emitter.swap_with_previous(); }

void subsection(Unit& unit, Cursor& text, int /*argument*/) {
  unit.emitter.switch_to(unit.emitter.current_section(), optional_number(unit, text));
}

void align(Unit& unit, Cursor& text, int /*argument*/) {
  const std::int64_t log2 =
      text.at_end() ? 0 : unit.parser.constant(text, 0, 15, "the power of 2 (.balign takes bytes)");
  std::optional<Fill> fill;
  if (text.accept(',')) fill = Fill{static_cast<Word>(optional_number(unit, text)) & 0xff};
  unit.emitter.align_with_label(log2, fill, unit.statement);
}

// , fill, most bytes to skip
void align_to(Unit& unit, Cursor& text, Word boundary, int fill_width) {
  Fill fill{.width = static_cast<std::uint8_t>(fill_width)};
  if (text.accept(',') && text.peek() != ',') fill.pattern = optional_number(unit, text);
  const std::int64_t max_size = text.accept(',') ? optional_number(unit, text) : 0;
  unit.emitter.align(boundary, fill, max_size, unit.statement);
}

void align_in_bytes(Unit& unit, Cursor& text, int fill_width) {
  const Place place = text.place();
  const Word boundary = unit.parser.constant(text, 0, 1U << 31, "the alignment");
  if (boundary != 0 && !std::has_single_bit(boundary)) {
    throw StatementError(place, fmt::format("the alignment {} is not a power of 2: use {}",
                                            boundary, std::bit_ceil(boundary)));
  }
  align_to(unit, text, boundary, fill_width);
}

void align_to_power(Unit& unit, Cursor& text, int fill_width) {
  align_to(unit, text, Word{1} << unit.parser.constant(text, 0, 31, "the power of 2"), fill_width);
}

// clang-format off
constexpr auto kSectionDirectives = std::to_array<Directive>({
    {".text", standard_section, 0}, {".data", standard_section, 1},
    {".bss", standard_section, 2},  {".sdata", standard_section, 3},
    {".section", named_section},    {".sect", named_section},
    {".pushsection", named_section, 1}, {".popsection", pop_section},
    {".previous", previous},        {".subsection", subsection},
    {".align", align},
    {".balign", align_in_bytes, 1},  {".balignw", align_in_bytes, 2},  {".balignl", align_in_bytes, 4},
    {".p2align", align_to_power, 1}, {".p2alignw", align_to_power, 2}, {".p2alignl", align_to_power, 4},
    {".org", move_origin},
});
// clang-format on

}  // namespace

void move_origin(Unit& unit, Cursor& text, int /*argument*/) {
  const Place place = text.place();
  const Value offset = unit.parser.value(text);
  const Fill fill{text.accept(',') ? static_cast<Word>(unit.parser.constant(text)) : 0};
  unit.emitter.mark(Mark::Kind::org, unit.statement);
  unit.emitter.emit_gap({.kind = Gap::Kind::org, .fill = fill, .value = offset, .place = place});
}

std::span<const Directive> section_directives() { return kSectionDirectives; }

}  // namespace n2sim::assembly
