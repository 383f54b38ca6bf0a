// RISC-V, of 32 or 64 bits and with compressed instructions: jal and jalr link in ra.
#include "machines/description.h"

namespace n2sim::machines {
namespace rv {
namespace {

constexpr Register kRa = 1;
constexpr Register kSp = 2;
constexpr Register kGp = 3;
constexpr Register kT1 = 6;
constexpr Register kFp = 8;

enum Opcode : unsigned {
  kLoad = 0x03,
  kAuipc = 0x17,
  kStore = 0x23,
  kLui = 0x37,
  kBranch = 0x63,
  kJalr = 0x67,
  kJal = 0x6f,
};

// An offset whose bits are scattered: `places` says where each lies in the word, highest first.
Value offset(Value word, std::initializer_list<unsigned> places) {
  Value half = 0;
  for (const unsigned place : places) half = half << 1 | bits(word, place, place);
  return 2 * sign_extended(half, static_cast<unsigned>(places.size()));
}

constexpr StackSource made_from(Register reg) {
  return reg == kSp || reg == kFp ? StackSource::stack : StackSource::elsewhere;
}

// Only a link in ra is a call. Helpers that save registers link in t0, and are part of a prologue.
Instruction linking(Register link, Value target) {
  if (link > kRa) return {.may_write = only(link)};
  return {.target = target, .flow = link == kRa ? Flow::call : Flow::jump};
}

Instruction through_register(Register link, Register base) {
  if (link == 0 && base == kRa) return {.flow = Flow::ret};
  Instruction instruction = linking(link, kNowhere);
  instruction.leaves = base == kT1;
  return instruction;
}

Instruction upper_of_pc(Value word, Value next_word, Value pc) {
  const Register rd = bits(word, 11, 7);
  const Register link = bits(next_word, 11, 7);
  if (bits(next_word, 6, 0) != kJalr || bits(next_word, 19, 15) != rd || link > kRa) {
    return {.may_write = only(rd), .source = StackSource::upper_half};
  }
  // In a far call, it is the jalr that counts as overwriting ra.
  return {.target = pc + sign_extended(word & 0xfffff000, 32) +
                    sign_extended(bits(next_word, 31, 20), 12),
          .may_write = rd == link ? 0 : only(rd)};
}

Instruction decode_whole(Bytes code, Value pc) {
  const Value word = number_in(code.first(4));
  const Register rd = bits(word, 11, 7);
  const Register rs1 = bits(word, 19, 15);
  if (word == 0x73) return {.flow = Flow::system_call};
  if (word == 0x13) return {.flow = Flow::padding};
  switch (bits(word, 6, 0)) {
    case kLoad: return {.may_write = only(rd), .data = {rd}};
    case kStore: return {.data = {bits(word, 24, 20)}};
    case kJalr: return through_register(rd, rs1);
    case kJal:
      return linking(rd, pc + offset(word, {31, 19, 18, 17, 16, 15, 14, 13, 12, 20,
                                            30, 29, 28, 27, 26, 25, 24, 23, 22, 21}));
    case kBranch:
      return {.target = pc + offset(word, {31, 7, 30, 29, 28, 27, 26, 25, 11, 10, 9, 8}),
              .flow = Flow::jump,
              .conditional = true};
    case kAuipc: return upper_of_pc(word, number_in(code.subspan(4, 4)), pc);
    case kLui: return {.may_write = only(rd), .source = StackSource::upper_half};
    default: return {.may_write = only(rd), .source = made_from(rs1)};
  }
}

template <unsigned kWordBytes>
Instruction decode_compressed(Value word, Value pc) {
  const Register rd = bits(word, 11, 7);
  const Register rs2 = bits(word, 6, 2);
  const Register low = 8 + bits(word, 4, 2);
  const Register high = 8 + bits(word, 9, 7);
  const auto far_target = [&] { return pc + offset(word, {12, 8, 10, 9, 6, 7, 2, 11, 5, 4, 3}); };
  if (word <= 1) return {.flow = Flow::padding};
  // In octal: the quadrant, then the function. With 32 bits, the loads and stores of eight bytes
  // give way to those of floating point, and c.addiw to c.jal.
  const unsigned code = bits(word, 1, 0) << 3 | bits(word, 15, 13);
  const bool moves_integer =
      bits(word, 14, 13) == 2 || (bits(word, 14, 13) == 3 && kWordBytes == 8);
  if (code < 010) return {.may_write = only(low), .data = {moves_integer ? low : kUnwatched}};
  if (code >= 020 && moves_integer) return {.may_write = only(rd), .data = {code < 024 ? rd : rs2}};
  if (code == 011 && kWordBytes == 4) return linking(kRa, far_target());
  switch (code) {
    case 014: return {.may_write = only(high)};
    case 015: return linking(0, far_target());
    case 016:
    case 017:
      return {.target = pc + offset(word, {12, 6, 5, 2, 11, 10, 4, 3}),
              .flow = Flow::jump,
              .conditional = true};
    case 024:
      if (rs2 == 0 && rd != 0) return through_register(bits(word, 12, 12), rd);
      return {.may_write = only(rd), .source = made_from(bits(word, 12, 12) != 0 ? rd : rs2)};
    default: return {.may_write = only(rd), .source = made_from(rd)};
  }
}

template <unsigned kWordBytes>
Instruction decode(Bytes code, Value pc) {
  if (bits(code[0], 1, 0) == 3) return decode_whole(code, pc);
  Instruction instruction = decode_compressed<kWordBytes>(number_in(code.first(2)), pc);
  instruction.size = 2;
  return instruction;
}

}  // namespace
}  // namespace rv

Description riscv(unsigned word_bytes) {
  const bool wide = word_bytes == 8;
  return {.name = wide ? "riscv64" : "riscv32",
          .arch = UC_ARCH_RISCV,
          .mode = wide ? UC_MODE_RISCV64 : UC_MODE_RISCV32,
          .rules = {.word_bytes = word_bytes,
                    .link = rv::kRa,
                    .stack_pointer = rv::kSp,
                    .frame_pointer = rv::kFp,
                    .kept_by_calls = registers(8, 9) | registers(18, 27)},
          .how_to_push_link =
              wide ? "addi sp,sp,-16 and sd ra,8(sp)" : "addi sp,sp,-16 and sw ra,12(sp)",
          .register_names = {"zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
                             "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
                             "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"},
          .unicorn_registers = consecutive(UC_RISCV_REG_X0, 32),
          .switches = {{UC_RISCV_REG_MSTATUS, 3 << 13}},
          .registers_from_symbols = {{rv::kGp, "__global_pointer$"}},
          .system_calls = {.number = 17,
                           .arguments = {10, 11, 12},
                           .result = 10,
                           .write = 64,
                           .exit = 93,
                           .exit_group = 94},
          .exceptions = {{2, "an illegal instruction"},
                         {4, "a misaligned load", FindingKind::misaligned_access},
                         {6, "a misaligned store", FindingKind::misaligned_access}},
          .decode = wide ? rv::decode<8> : rv::decode<4>};
}

}  // namespace n2sim::machines
