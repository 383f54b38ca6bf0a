// The few instructions that the bench itself gives a core to run.
#pragma once

#include "sc_model/isa/instructions.h"

namespace n2sim::user_core {

consteval Word bits_of(std::string_view name) { return instruction_named(name)->bits; }

constexpr Word with_immediate(Word bits, Reg b, Reg a, Word immediate) {
  return bits | kA.with(number(a)) | kB.with(number(b)) | kImm16.with(immediate);
}

constexpr Word store_word(Reg reg, Address address) {
  return with_immediate(bits_of("stw"), reg, Reg::zero, address);
}

constexpr Word branch_word(Address from, Address to) {
  return bits_of("br") | kImm16.with(to - from - 4);
}

inline constexpr Word kSemihostingRequest = bits_of("break") | kImm5.with(1);
// What a core that has no break vector gets in its place: an instruction with no effect.
inline constexpr Word kServedRequest =
    with_immediate(bits_of("addi"), Reg::zero, Reg::zero, 0x5e41);

}  // namespace n2sim::user_core
