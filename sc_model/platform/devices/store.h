// What the devices share: a store as a register sees it, and bits.
#pragma once

#include "sc_model/isa/types.h"

namespace n2sim {

struct Store {
  Word data = 0;
  Word lanes = 0;  // the bits that the store covers

  constexpr Word ones() const { return data & lanes; }
  constexpr Word over(Word old) const { return (old & ~lanes) | ones(); }
  constexpr bool has_low_byte() const { return (lanes & 0xff) != 0; }
};

constexpr Word low_bits(unsigned count) {
  return static_cast<Word>((std::uint64_t{1} << count) - 1);
}

constexpr Word bits_if(bool condition, Word bits) { return condition ? bits : 0; }

}  // namespace n2sim
