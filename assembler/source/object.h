// What one source file assembles to, before any address is known.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/program.h"
#include "assembler/source/sources.h"

namespace n2sim::assembly {

struct Name;
struct InputSection;
struct Subsection;

// A number, plus a symbol if that is not a constant yet.
struct Value {
  const Name* name = nullptr;
  std::int64_t number = 0;
};

// A point in a subsection: after so many fixed bytes and so many gaps.
struct Position {
  Subsection* subsection = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t gaps = 0;

  bool operator==(const Position&) const = default;
};

// A repeated little-endian value.
struct Fill {
  Word pattern = 0;
  std::uint8_t width = 1;
};

// Bytes whose number is known only once the whole file has been read.
struct Gap {
  enum class Kind : std::uint8_t { align, org, space, branch, uleb128, sleb128 };

  Kind kind = Kind::align;
  Fill fill;                   // of a branch, the instruction without its offset
  Value value;                 // the boundary, the new offset, the count, the target or the number
  std::uint32_t max_size = 0;  // an alignment that needs more is left out; 0 for no limit
  Place place;
  std::uint32_t offset = 0;  // of the fixed bytes that follow
  std::uint32_t start = 0;   // in the section
  std::uint32_t size = 0;
};

// Where a value goes, and what is done to it on the way.
struct Operand {
  enum class Slot : std::uint8_t { data, signed16, unsigned16, imm5, custom, branch, call };
  enum class Modifier : std::uint8_t { none, lo, hi, hiadj, gprel };
  enum class Adjust : std::uint8_t { none, negate, increment };

  Slot slot = Slot::data;
  Modifier modifier = Modifier::none;
  Adjust adjust = Adjust::none;
  std::uint8_t bytes = 4;
  bool any_16_bits = false;  // as EPFL's assembler has it: signed or not
  Place place;
  std::string_view mnemonic;  // as written, for messages; empty for data
};

struct Fixup {
  Position position;
  Value value;
  Operand operand;
};

// The start of what one statement emitted. It ends at the next mark.
struct Mark {
  enum class Kind : std::uint8_t { code, data, padding, nops, org };

  std::uint32_t offset = 0;
  std::uint32_t gaps = 0;
  Kind kind = Kind::code;
  Place place;
};

struct Subsection {
  InputSection* section = nullptr;
  std::uint32_t size = 0;           // of the fixed bytes
  std::vector<std::uint8_t> bytes;  // `size` of them, unless the section keeps none
  std::vector<Gap> gaps;
  std::vector<Mark> marks;
  std::uint32_t start = 0;  // in the section

  Position end() { return {this, size, static_cast<std::uint32_t>(gaps.size())}; }

  // Valid once the section has been sized.
  std::uint32_t section_offset(std::uint32_t offset, std::uint32_t gaps_before) const {
    if (gaps_before == 0) return start + offset;
    const Gap& gap = gaps[gaps_before - 1];
    return gap.start + gap.size + (offset - gap.offset);
  }

  std::uint32_t end_of_mark(std::size_t index) const {
    if (index + 1 == marks.size()) return section_offset(size, gaps.size());
    return section_offset(marks[index + 1].offset, marks[index + 1].gaps);
  }
};

inline std::uint32_t section_offset(Position position) {
  return position.subsection->section_offset(position.offset, position.gaps);
}

struct SectionFlags {
  bool loaded = false;
  bool writable = false;
  bool executable = false;
  bool zeros = false;      // like .bss
  bool for_tools = false;  // debugging information and the like: read, then dropped
  bool merge = false;      // equal entries are shared
  bool strings = false;    // entries end in a zero
  std::uint32_t entry_size = 0;
};

// Where an entry of a merged section went.
struct MovedEntry {
  std::uint32_t from = 0;
  const InputSection* section = nullptr;
  std::uint32_t to = 0;
};

struct InputSection {
  std::string name;
  SectionFlags flags;
  Place place;
  Word alignment = 1;
  std::map<std::int64_t, Subsection> subsections;
  std::vector<Fixup> fixups;

  Word size = 0;
  Address address = 0;
  std::vector<MovedEntry> moved;  // sorted; empty unless the section has been merged
  std::string merged;             // what is left of it then

  bool keeps_bytes() const { return !flags.zeros && !flags.for_tools; }
  Address address_of(std::uint32_t offset) const;
};

constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t boundary) {
  return (value + boundary - 1) & ~(boundary - 1);
}

inline void store_little_endian(std::uint8_t* out, std::uint64_t value, unsigned bytes) {
  for (unsigned i = 0; i < bytes; ++i, value >>= 8) out[i] = static_cast<std::uint8_t>(value);
}

inline Word load_word(const std::uint8_t* in) {
  return Word{in[0]} | Word{in[1]} << 8 | Word{in[2]} << 16 | Word{in[3]} << 24;
}

// Bytes that do not make up a whole pattern come first, as zeros.
void store_fill(std::uint8_t* out, std::size_t size, Fill fill);

std::string leb128(std::int64_t value, bool is_signed);

}  // namespace n2sim::assembly
