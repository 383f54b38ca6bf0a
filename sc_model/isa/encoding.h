// The fields of an R1 instruction word.
#pragma once

#include "sc_model/isa/registers.h"
#include "sc_model/isa/types.h"

namespace n2sim {

struct Field {
  unsigned shift;
  unsigned width;

  constexpr Word mask() const { return ((Word{1} << width) - 1) << shift; }
  constexpr Word of(Word word) const { return (word & mask()) >> shift; }
  constexpr Word with(Word value) const { return (value << shift) & mask(); }
};

inline constexpr Field kA{27, 5};
inline constexpr Field kB{22, 5};
inline constexpr Field kC{17, 5};
inline constexpr Field kOpx{11, 6};
inline constexpr Field kImm5{6, 5};
inline constexpr Field kImm16{6, 16};
inline constexpr Field kImm26{6, 26};
inline constexpr Field kOp{0, 6};

// `custom` only. A cleared flag selects the custom block's own register.
inline constexpr Field kCustomReadA{16, 1};
inline constexpr Field kCustomReadB{15, 1};
inline constexpr Field kCustomWriteC{14, 1};
inline constexpr Field kCustomN{6, 8};

inline constexpr Word kRTypeOp = 0x3a;

constexpr Reg register_a(Word word) { return static_cast<Reg>(kA.of(word)); }
constexpr Reg register_b(Word word) { return static_cast<Reg>(kB.of(word)); }
constexpr Reg register_c(Word word) { return static_cast<Reg>(kC.of(word)); }

constexpr SignedWord signed_imm16(Word word) { return static_cast<std::int16_t>(kImm16.of(word)); }

constexpr Address branch_target(Word word, Address pc) {
  return pc + 4 + static_cast<Word>(signed_imm16(word));
}

// `call` and `jmpi` stay within the 256 MiB segment of the instruction itself.
constexpr Address absolute_target(Word word, Address pc) {
  return (pc & 0xf0000000) | (kImm26.of(word) << 2);
}

}  // namespace n2sim
