#include "sc_model/isa/disassembler.h"

#include <fmt/core.h>

#include "sc_model/isa/instructions.h"

namespace n2sim {
namespace {

// The bits that a form's operands set. Every other bit is fixed by the instruction.
constexpr Word operand_mask(Form form) {
  switch (form) {
    case Form::none: return 0;
    case Form::a: return kA.mask();
    case Form::c: return kC.mask();
    case Form::c_a: return kC.mask() | kA.mask();
    case Form::c_a_b: return kC.mask() | kA.mask() | kB.mask();
    case Form::c_a_imm5: return kC.mask() | kA.mask() | kImm5.mask();
    case Form::memory: return kA.mask() | kImm16.mask();
    case Form::branch: return kImm16.mask();
    case Form::imm5: return kImm5.mask();
    case Form::c_control: return kC.mask() | kImm5.mask();
    case Form::control_a: return kA.mask() | kImm5.mask();
    default: return ~kOp.mask();
  }
}

bool has_spelling(const Instruction& row, Word word) {
  if (row.name.empty() || (word & ~operand_mask(row.form)) != row.bits) return false;
  return row.name != "jmp" || register_a(word) != Reg::ra;  // assemblers insist on `ret`
}

// The pseudo-instruction that a programmer would have written; empty if there is none.
std::string pseudo_instruction(const Instruction& row, Word word) {
  const std::string_view b = name(register_b(word));
  if (row.name == "add" && register_b(word) == Reg::zero) {
    if (word == row.bits) return "nop";
    return fmt::format("mov {}, {}", name(register_c(word)), name(register_a(word)));
  }
  if (register_a(word) != Reg::zero) return {};
  if (row.name == "addi") return fmt::format("movi {}, {}", b, signed_imm16(word));
  if (row.name == "ori") return fmt::format("movui {}, {:#x}", b, kImm16.of(word));
  if (row.name == "orhi") return fmt::format("movhi {}, {:#x}", b, kImm16.of(word));
  return {};
}

std::string custom_register(Word word, Field field, Field is_general) {
  if (is_general.of(word) == 0) return fmt::format("c{}", field.of(word));
  return std::string(name(static_cast<Reg>(field.of(word))));
}

std::string operands(Form form, Word word, Address pc, const TargetNamer& namer) {
  const std::string_view a = name(register_a(word));
  const std::string_view b = name(register_b(word));
  const std::string_view c = name(register_c(word));
  const std::string_view control = name(static_cast<ControlReg>(kImm5.of(word)));
  const auto target = [&](Address address) {
    return namer ? namer(address) : fmt::format("{:#x}", address);
  };
  switch (form) {
    case Form::none: break;
    case Form::a: return std::string(a);
    case Form::c: return std::string(c);
    case Form::c_a: return fmt::format("{}, {}", c, a);
    case Form::c_a_b: return fmt::format("{}, {}, {}", c, a, b);
    case Form::c_a_imm5: return fmt::format("{}, {}, {}", c, a, kImm5.of(word));
    case Form::b_a_signed: return fmt::format("{}, {}, {}", b, a, signed_imm16(word));
    case Form::b_a_unsigned:
    case Form::b_a_high: return fmt::format("{}, {}, {:#x}", b, a, kImm16.of(word));
    case Form::b_memory: return fmt::format("{}, {}({})", b, signed_imm16(word), a);
    case Form::memory: return fmt::format("{}({})", signed_imm16(word), a);
    case Form::a_b_branch: return fmt::format("{}, {}, {}", a, b, target(branch_target(word, pc)));
    case Form::branch: return target(branch_target(word, pc));
    case Form::absolute: return target(absolute_target(word, pc));
    case Form::imm5: return kImm5.of(word) == 0 ? "" : std::to_string(kImm5.of(word));
    case Form::c_control: return fmt::format("{}, {}", c, control);
    case Form::control_a: return fmt::format("{}, {}", control, a);
    case Form::custom:
      return fmt::format(
          "{}, {}, {}, {}", kCustomN.of(word), custom_register(word, kC, kCustomWriteC),
          custom_register(word, kA, kCustomReadA), custom_register(word, kB, kCustomReadB));
  }
  return {};
}

}  // namespace

std::string disassemble(Word word, Address pc, const TargetNamer& namer) {
  const Instruction& row = instruction_of(word);
  if (!has_spelling(row, word)) return fmt::format(".word {:#010x}", word);
  if (std::string pseudo = pseudo_instruction(row, word); !pseudo.empty()) return pseudo;
  const std::string rest = operands(row.form, word, pc, namer);
  return rest.empty() ? std::string(row.name) : fmt::format("{} {}", row.name, rest);
}

}  // namespace n2sim
