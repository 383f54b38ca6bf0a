// MIPS32 with the o32 ABI, in either byte order: jal links in ra, past a delay slot.
#include "machines/description.h"

namespace n2sim::machines {
namespace o32 {
namespace {

constexpr Register kT9 = 25;
constexpr Register kGp = 28;
constexpr Register kSp = 29;
constexpr Register kFp = 30;
constexpr Register kRa = 31;

constexpr bool is_pointer(Register reg) { return reg == kSp || reg == kFp; }

// Opcode 0, whose result goes to rd.
Instruction special(Value word) {
  const Register rs = bits(word, 25, 21);
  const Register rd = bits(word, 15, 11);
  const unsigned function = bits(word, 5, 0);
  if (word == 0) return {.flow = Flow::padding};
  if (function == 0x0c) return {.flow = Flow::system_call};
  if (function == 0x09 && rd == kRa) return {.through = rs, .flow = Flow::call};  // jalr
  if (function == 0x08 || function == 0x09) {
    return {.may_write = only(rd),
            .through = rs,
            .flow = rs == kRa ? Flow::ret : Flow::jump,
            .leaves = rs == kT9};
  }
  return {.may_write = only(rd),
          .source = is_pointer(rs) || is_pointer(bits(word, 20, 16)) ? StackSource::stack
                                                                     : StackSource::elsewhere};
}

template <bool kBigEndian>
Instruction decode(Bytes code, Value pc) {
  const Value word = number_in(code.first(4), kBigEndian);
  const unsigned opcode = bits(word, 31, 26);
  const Register rs = bits(word, 25, 21);
  const Register rt = bits(word, 20, 16);
  const auto branch = [&](Flow flow, bool always) {
    return Instruction{.target = pc + 4 + 4 * sign_extended(bits(word, 15, 0), 16),
                       .flow = flow,
                       .conditional = !always};
  };
  if (opcode == 0) return special(word);
  if (opcode == 1 && (rt & 0x0c) == 0) {  // bltz and bgez, of which bal is one that links
    return branch(rt >= 16 ? Flow::call : Flow::jump, rs == 0 && rt % 2 == 1);
  }
  if (opcode == 2 || opcode == 3) {  // j, jal
    return {.target = ((pc + 4) & 0xf0000000) | Value{bits(word, 25, 0)} << 2,
            .flow = opcode == 3 ? Flow::call : Flow::jump};
  }
  // beq, bne, blez and bgtz with their likely forms, and the branches on floating point
  if ((opcode & 0x2c) == 4 || (opcode == 0x11 && rs == 8)) {
    return branch(Flow::jump, opcode == 4 && rs == rt);
  }
  if (opcode == 0x23 || opcode == 0x2b) return {.may_write = only(rt), .data = {rt}};     // lw, sw
  if (opcode == 0x0f) return {.may_write = only(rt), .source = StackSource::upper_half};  // lui
  return {.may_write = only(rt) | only(bits(word, 15, 11)),
          .source = is_pointer(rs) ? StackSource::stack : StackSource::elsewhere};
}

}  // namespace
}  // namespace o32

Description mips(bool big_endian) {
  return {.name = big_endian ? "mips" : "mipsel",
          .arch = UC_ARCH_MIPS,
          .mode = UC_MODE_MIPS32 | (big_endian ? UC_MODE_BIG_ENDIAN : UC_MODE_LITTLE_ENDIAN),
          .big_endian = big_endian,
          .rules = {.word_bytes = 4,
                    .link = o32::kRa,
                    .stack_pointer = o32::kSp,
                    .frame_pointer = o32::kFp,
                    .kept_by_calls = registers(16, 23) | only(o32::kFp)},
          .delay_slot_bytes = 4,
          .how_to_push_link = "addiu $sp,$sp,-24 and sw $ra,20($sp)",
          .register_names = {"$zero", "$at", "$v0", "$v1", "$a0", "$a1", "$a2", "$a3",
                             "$t0",   "$t1", "$t2", "$t3", "$t4", "$t5", "$t6", "$t7",
                             "$s0",   "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7",
                             "$t8",   "$t9", "$k0", "$k1", "$gp", "$sp", "$fp", "$ra"},
          .unicorn_registers = consecutive(UC_MIPS_REG_0, 32),
          .registers_from_symbols = {{o32::kGp, "_gp"}},
          .holds_entry_address = o32::kT9,
          .system_calls = {.number = 2,
                           .arguments = {4, 5, 6},
                           .result = 2,
                           .error_flag = 7,
                           .write = 4004,
                           .exit = 4001,
                           .exit_group = 4246},
          .exceptions = {{12, "a load from a misaligned address", FindingKind::misaligned_access},
                         {13, "a store to a misaligned address", FindingKind::misaligned_access},
                         {18, "a breakpoint (break)"},
                         {20, "a reserved instruction"},
                         {21, "an arithmetic overflow"},
                         {22, "a trap, as for a division by zero"}},
          .decode = big_endian ? o32::decode<true> : o32::decode<false>};
}

}  // namespace n2sim::machines
