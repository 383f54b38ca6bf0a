#include "tests/fuzz/check_program.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "assembler/formats/bytes.h"
#include "assembler/formats/elf.h"

namespace n2sim::fuzz {
namespace {

// Larger images take long to copy and hold nothing new.
constexpr std::uint64_t kMaxRoundTripBytes = 1 << 20;

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// Returns their total size.
template <class Span>
std::uint64_t check_spans(const std::vector<Span>& spans, const char* promise) {
  std::uint64_t end = 0;
  std::uint64_t total = 0;
  for (const Span& span : spans) {
    require(span.size > 0 && span.address >= end && end_of(span) <= kAddressSpaceBytes, promise);
    end = end_of(span);
    total += span.size;
  }
  return total;
}

void check_round_trip(const Program& program) {
  std::ostringstream elf;
  write_elf(program, elf);
  const Program again = read_elf({"again.elf", elf.str()});
  const auto same_section = [](const Section& a, const Section& b) {
    return a.address == b.address && a.size == b.size && a.bytes == b.bytes;
  };
  const auto same_line = [](const LineSpan& a, const LineSpan& b) {
    return a.address == b.address && a.size == b.size && a.line == b.line;
  };
  require(again.warnings.empty(), "our ELF file loads with no warning");
  require(std::ranges::equal(program.sections, again.sections, same_section), "ELF keeps sections");
  require(std::ranges::equal(program.lines, again.lines, same_line), "ELF keeps lines");
  require(again.symbols.size() == program.symbols.size(), "ELF keeps symbols");
  require(again.entry == program.entry && again.anchors == program.anchors,
          "ELF keeps the entries");
}

}  // namespace

void check_program(const Program& program) {
  const std::uint64_t size = check_spans(program.sections, "sections are in order");
  require(check_spans(program.contents, "contents are in order") == size,
          "contents cover sections");
  check_spans(program.lines, "lines are in order");
  for (const Section& section : program.sections) {
    require(section.bytes.empty() || section.bytes.size() == section.size,
            "a section has its size");
  }
  for (const LineSpan& span : program.lines) {
    require(span.file < program.files.size() && span.line > 0, "a line is in a file");
  }
  require(std::ranges::is_sorted(program.symbols, {}, &Symbol::value), "symbols are in order");
  require(std::ranges::is_sorted(program.anchors), "anchors are in order");
  if (size <= kMaxRoundTripBytes) check_round_trip(program);
}

}  // namespace n2sim::fuzz
