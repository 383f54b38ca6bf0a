// What an instruction comes to, given its operands: a result and the next PC, or an exception.
#pragma once

#include "sc_model/common/alu.h"
#include "sc_model/common/byte_lanes.h"

namespace n2sim {

// The economy core has no multiplier or divider, does not check alignment, and lacks the
// `exception` and `badaddr` registers.
enum class Variant { full, economy };

struct Resolution {
  Word result = 0;      // with a cause: the address at fault, or else 0
  Address next_pc = 0;  // only without a cause
  Cause cause = Cause::none;
};

template <Variant V>
constexpr Resolution jump_to(Address target, Word result) {
  if (V == Variant::full && target % 4 != 0) [[unlikely]] {
    return {.result = target, .cause = Cause::misaligned_destination};
  }
  return {result, target & ~Address{3}};
}

// `a` and `b` are the values of registers A and B. An instruction with no use for the ALU leaves
// their sum as its result.
template <Variant V>
[[gnu::always_inline]] constexpr Resolution resolve(const Control& control, Word word, Address pc,
                                                    Word a, Word b) {
  switch (control.action) {
    case Action::divide:
      if (V == Variant::economy) return {.cause = Cause::unimplemented};
      if (division_fails(control.alu_op, a, b)) return {.cause = Cause::division_error};
      [[fallthrough]];
    case Action::compute:
      if (V == Variant::economy && control.multiplies()) return {.cause = Cause::unimplemented};
      return {alu(control.alu_op, a, control.operand_b(word, b)), pc + 4};
    case Action::load:
    case Action::store: {
      const Address address = a + static_cast<Word>(signed_imm16(word));
      if (V == Variant::full && misaligned(control.access, address)) [[unlikely]] {
        return {.result = address, .cause = Cause::misaligned_data};
      }
      return {address, pc + 4};
    }
    case Action::branch:
      if (alu(control.alu_op, a, b) == 0) return {0, pc + 4};
      return jump_to<V>(branch_target(word, pc), 1);
    case Action::call:
    case Action::jump:
      if (control.pc_source == PcSource::absolute) return {a + b, absolute_target(word, pc)};
      [[fallthrough]];
    case Action::ret:
    case Action::eret:
    case Action::bret: return jump_to<V>(a, a + b);
    case Action::trap: return {.cause = Cause::trap};
    case Action::breakpoint: return {.cause = Cause::breakpoint};
    case Action::unimplemented: return {.cause = Cause::unimplemented};
    case Action::illegal: return {.cause = Cause::illegal};
    default: return {a + control.operand_b(word, b), pc + 4};
  }
}

// An exception is a call that the program did not write: it has a target and a link register.
constexpr Address vector_of(Cause cause, const Straps& straps) {
  return cause == Cause::breakpoint ? straps.break_address : straps.exception_address;
}

constexpr Reg link_register_of(Cause cause) {
  return cause == Cause::breakpoint ? Reg::ba : Reg::ea;
}

}  // namespace n2sim
