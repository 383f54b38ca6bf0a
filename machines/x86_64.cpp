// x86-64 with the System V ABI: call pushes the return address, and ret pops it.
#include "machines/x86_encoding.h"

namespace n2sim::machines {
namespace x86 {
namespace {

constexpr Register kRbx = 3;
constexpr Register kRsp = 4;
constexpr Register kRbp = 5;
constexpr Register kLink = 16;  // no register: the return address on its way to or from the stack
constexpr unsigned kEscaped = X86Encoding::kEscaped;

constexpr StackSource made_from(Register reg) {
  return reg == kRsp || reg == kRbp ? StackSource::stack : StackSource::elsewhere;
}

// The few instructions that give rsp a value of their own. All others move it from where it was.
StackSource source_of(const X86Encoding& parts) {
  switch (parts.opcode) {
    case 0x89: return made_from(parts.reg);
    case 0x8b: return parts.in_memory ? StackSource::elsewhere : made_from(parts.rm);
    case 0x8d: return made_from(parts.rm);  // lea
    case 0x5c:                              // pop rsp
      return parts.rm == kRsp ? StackSource::elsewhere : StackSource::stack;
    case 0x87:  // xchg
    case 0x94:
    case 0xbc:  // mov of a constant
    case 0xc7: return StackSource::elsewhere;
    default: return StackSource::stack;
  }
}

// movaps, movapd and movdqa, which compilers use on the stack.
bool is_aligned_move(const X86Encoding& parts) {
  const unsigned opcode = parts.opcode - kEscaped;
  return opcode == 0x28 || opcode == 0x29 || (parts.narrow && (opcode == 0x6f || opcode == 0x7f));
}

Instruction meaning_of(const X86Encoding& parts, Value target) {
  const unsigned opcode = parts.opcode;
  const auto within = [&](unsigned first, unsigned last) { return opcode - first <= last - first; };
  if (within(0x70, 0x7f) || within(0xe0, 0xe3) || within(kEscaped + 0x80, kEscaped + 0x8f)) {
    return {.target = target, .flow = Flow::jump, .conditional = true};
  }
  // Unicorn would run AVX as SSE, wrongly, and has no popcnt.
  if (parts.is_avx || opcode == kEscaped + 0xb8) return {.flow = Flow::unsupported};
  if (opcode == 0xe9 || opcode == 0xeb) return {.target = target, .flow = Flow::jump};
  if (opcode == 0xff && parts.reg % 8 == 4) return {.flow = Flow::jump};
  if (opcode == 0xe8) return {.target = target, .flow = Flow::call};
  if (opcode == 0xff && parts.reg % 8 == 2) return {.flow = Flow::call};
  if (within(0xc2, 0xc3)) return {.flow = Flow::ret};
  if (opcode == kEscaped + 0x05) return {.flow = Flow::system_call};
  if ((opcode == 0x90 && parts.rm == 0) || opcode == 0xcc || opcode == kEscaped + 0x1f) {
    return {.flow = Flow::padding};
  }

  // rbx is also written unnamed (cpuid) and by another number (bh), and VEX has a third register.
  Instruction instruction{.may_write = only(parts.reg) | only(parts.rm) | only(kRsp) | only(kRbx),
                          .source = source_of(parts),
                          .aligned = is_aligned_move(parts) ? Aligned::address : Aligned::nothing,
                          .repeats = parts.repeat && within(0xa4, 0xaf),
                          .pops = within(0x58, 0x5f)};
  if (opcode == X86Encoding::kOther) instruction.may_write = registers(0, 15);
  if (within(0x50, 0x5f)) instruction.data[0] = parts.rm;                 // push, pop
  if (opcode == 0x89 || opcode == 0x8b) instruction.data[0] = parts.reg;  // mov
  if (within(0xc8, 0xc9)) {                                               // enter, leave
    instruction.data[0] = kRbp;
    instruction.may_write |= only(kRbp);
  }
  return instruction;
}

Instruction decode(Bytes code, Value pc) {
  const X86Encoding parts = split_x86(code);
  Instruction instruction = meaning_of(parts, pc + parts.size + parts.immediate);
  instruction.size = parts.size;
  return instruction;
}

}  // namespace
}  // namespace x86

Description x86_64() {
  return {.name = "x86-64",
          .arch = UC_ARCH_X86,
          .mode = UC_MODE_64,
          .rules = {.word_bytes = 8,
                    .link = x86::kLink,
                    .stack_pointer = x86::kRsp,
                    .frame_pointer = x86::kRbp,
                    .kept_by_calls = only(x86::kRbx) | only(x86::kRbp) | registers(12, 15)},
          .call_pushes = true,
          .how_to_push_link = "leave it on the stack, where the call put it",
          .register_names = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9",
                             "r10", "r11", "r12", "r13", "r14", "r15", "rip"},
          .unicorn_registers = {UC_X86_REG_RAX, UC_X86_REG_RCX, UC_X86_REG_RDX, UC_X86_REG_RBX,
                                UC_X86_REG_RSP, UC_X86_REG_RBP, UC_X86_REG_RSI, UC_X86_REG_RDI,
                                UC_X86_REG_R8, UC_X86_REG_R9, UC_X86_REG_R10, UC_X86_REG_R11,
                                UC_X86_REG_R12, UC_X86_REG_R13, UC_X86_REG_R14, UC_X86_REG_R15},
          .switches = {{UC_X86_REG_FPCW, 0x37f}, {UC_X86_REG_MXCSR, 0x1f80}},
          .system_calls = {.number = 0,
                           .arguments = {7, 6, 2},
                           .result = 0,
                           .gets_next_pc = 1,
                           .gets_flags = {{11, UC_X86_REG_EFLAGS}},
                           .write = 1,
                           .exit = 60,
                           .exit_group = 231},
          .exceptions = {{0, "a division error"},
                         {3, "a breakpoint (int3)"},
                         {13, "a general protection fault"},
                         {0x80, "int $0x80, the system call of 32-bit code: use syscall"}},
          .unsupported = "Unicorn cannot run AVX or popcnt: compile with -march=x86-64",
          .decode = x86::decode};
}

}  // namespace n2sim::machines
