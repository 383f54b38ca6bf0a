// AArch64: bl links in x30, and a frame record holds x29 and x30.
#include "machines/description.h"

namespace n2sim::machines {
namespace arm {
namespace {

constexpr Register kFp = 29;
constexpr Register kLink = 30;
constexpr Register kSp = 31;

// As data, register 31 is zero.
constexpr Register as_data(Register reg) { return reg == kSp ? kUnwatched : reg; }

Instruction load_or_store(Value word) {
  const Register first = bits(word, 4, 0);
  const Register second = bits(word, 14, 10);
  Instruction instruction{
      .may_write = only(first) | only(second) | only(bits(word, 9, 5)) | only(bits(word, 20, 16)),
      .source = StackSource::stack};
  const bool literal = (word & 0x3b000000) == 0x18000000;
  if (bits(word, 9, 5) == kSp && !literal) instruction.aligned = Aligned::stack_pointer;
  if (bits(word, 26, 26) != 0) return instruction;  // of vector registers
  if (bits(word, 29, 28) == 2) instruction.data = {as_data(first), as_data(second)};
  const bool atomic = (word & 0x3b200c00) == 0x38200000;
  if (bits(word, 29, 28) == 3 && !atomic) instruction.data[0] = as_data(first);
  return instruction;
}

Instruction decode(Bytes code, Value pc) {
  const Value word = number_in(code.first(4));
  const Register base = bits(word, 9, 5);
  const auto is = [&](Value mask, Value pattern) { return (word & mask) == pattern; };
  const auto target = [&](unsigned high, unsigned low) {
    return pc + 4 * sign_extended(bits(word, high, low), high - low + 1);
  };
  if (is(0x0a000000, 0x08000000)) return load_or_store(word);
  if (is(0xfc000000, 0x94000000)) return {.target = target(25, 0), .flow = Flow::call};  // bl
  if (is(0xfc000000, 0x14000000)) return {.target = target(25, 0), .flow = Flow::jump};  // b
  if (is(0xff000000, 0x54000000) || is(0x7e000000, 0x34000000)) {  // b.cond, cbz, cbnz
    return {.target = target(23, 5), .flow = Flow::jump, .conditional = true};
  }
  if (is(0x7e000000, 0x36000000)) {  // tbz, tbnz
    return {.target = target(18, 5), .flow = Flow::jump, .conditional = true};
  }
  if (is(0xfeff0000, 0xd63f0000)) return {.flow = Flow::call};                       // blr
  if (is(0xfeff0000, 0xd65f0000) || word == 0xd61f03c0) return {.flow = Flow::ret};  // or br x30
  if (is(0xfeff0000, 0xd61f0000)) return {.flow = Flow::jump, .leaves = base == 16 || base == 17};
  if (is(0xffe0001f, 0xd4000001)) return {.flow = Flow::system_call};
  if (word == 0xd503201f || word == 0) return {.flow = Flow::padding};

  Instruction instruction{.may_write = only(bits(word, 4, 0))};
  if (is(0x1f000000, 0x10000000)) {  // adr, adrp
    instruction.source = StackSource::upper_half;
  } else if (base == kSp || base == kFp) {
    instruction.source = StackSource::stack;
  }
  return instruction;
}

}  // namespace
}  // namespace arm

Description aarch64() {
  std::vector<int> numbers = consecutive(UC_ARM64_REG_X0, 29);
  numbers.insert(numbers.end(), {UC_ARM64_REG_X29, UC_ARM64_REG_X30, UC_ARM64_REG_SP});
  return {.name = "aarch64",
          .arch = UC_ARCH_ARM64,
          .mode = UC_MODE_ARM,
          .cpu_model = UC_CPU_ARM64_MAX,
          .rules = {.word_bytes = 8,
                    .link = arm::kLink,
                    .stack_pointer = arm::kSp,
                    .frame_pointer = arm::kFp,
                    .kept_by_calls = registers(19, 29)},
          .how_to_push_link = "stp x29, x30, [sp, #-16]!",
          .register_names = {"x0",  "x1",  "x2",  "x3",  "x4",  "x5",  "x6",  "x7",
                             "x8",  "x9",  "x10", "x11", "x12", "x13", "x14", "x15",
                             "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23",
                             "x24", "x25", "x26", "x27", "x28", "x29", "x30", "sp"},
          .unicorn_registers = numbers,
          .switches = {{UC_ARM64_REG_CPACR_EL1, 3 << 20}},
          .system_calls = {.number = 8,
                           .arguments = {0, 1, 2},
                           .result = 0,
                           .write = 64,
                           .exit = 93,
                           .exit_group = 94},
          .exceptions = {{1, "an undefined instruction"}, {7, "a breakpoint (brk)"}},
          .decode = arm::decode};
}

}  // namespace n2sim::machines
