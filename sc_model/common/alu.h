// Arithmetic, logic, comparisons, shifts, multiplication and division.
#pragma once

#include <bit>

#include "sc_model/isa/instructions.h"

namespace n2sim {

inline constexpr unsigned kDivideCycles = 35;

constexpr bool division_fails(AluOp op, Word a, Word b) {
  return b == 0 || (op == AluOp::div && a == 0x80000000 && b == 0xffffffff);
}

// A division must not be one that fails.
[[gnu::always_inline]] constexpr Word alu(AluOp op, Word a, Word b) {
  const auto signed_a = static_cast<SignedWord>(a);
  const auto signed_b = static_cast<SignedWord>(b);
  const auto amount = static_cast<int>(b % 32);
  const auto high = [](auto product) { return static_cast<Word>(product >> 32); };
  // clang-format off
  switch (op) {
    case AluOp::add:     return a + b;
    case AluOp::sub:     return a - b;
    case AluOp::bit_and: return a & b;
    case AluOp::bit_or:  return a | b;
    case AluOp::bit_xor: return a ^ b;
    case AluOp::bit_nor: return ~(a | b);
    case AluOp::eq:      return a == b;
    case AluOp::ne:      return a != b;
    case AluOp::lt:      return signed_a < signed_b;
    case AluOp::ge:      return signed_a >= signed_b;
    case AluOp::ltu:     return a < b;
    case AluOp::geu:     return a >= b;
    case AluOp::always:  return 1;
    case AluOp::sll:     return a << amount;
    case AluOp::srl:     return a >> amount;
    case AluOp::sra:     return static_cast<Word>(signed_a >> amount);
    case AluOp::rol:     return std::rotl(a, amount);
    case AluOp::ror:     return std::rotr(a, amount);
    case AluOp::mul:     return a * b;
    case AluOp::mulxss:  return high(std::int64_t{signed_a} * signed_b);
    case AluOp::mulxsu:  return high(std::int64_t{signed_a} * std::int64_t{b});
    case AluOp::mulxuu:  return high(std::uint64_t{a} * b);
    case AluOp::div:     return static_cast<Word>(signed_a / signed_b);
    case AluOp::divu:    return a / b;
  }
  // clang-format on
  __builtin_unreachable();
}

}  // namespace n2sim
