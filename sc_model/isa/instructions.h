// The R1 instruction set, one row an instruction. The model's decoder, the disassembler and the
// assembler all read this table; the RTL has its own decoder on purpose.
#pragma once

#include <array>
#include <string_view>

#include "sc_model/isa/encoding.h"

namespace n2sim {

// The operands, in the order in which they are written.
enum class Form : std::uint8_t {
  none,
  a,             // jmp rA
  c,             // nextpc rC
  c_a,           // wrprs rC, rA
  c_a_b,         // add rC, rA, rB
  c_a_imm5,      // slli rC, rA, 0..31
  b_a_signed,    // addi rB, rA, -32768..32767
  b_a_unsigned,  // andi rB, rA, 0..65535
  b_a_high,      // andhi rB, rA, 0..65535, which acts on the upper half
  b_memory,      // ldw rB, offset(rA)
  memory,        // flushd offset(rA)
  a_b_branch,    // beq rA, rB, label
  branch,        // br label
  absolute,      // call label
  imm5,          // trap 0..31; the operand may be left out
  c_control,     // rdctl rC, ctlN
  control_a,     // wrctl ctlN, rA
  custom,        // custom N, xC, xA, xB
};

enum class Action : std::uint8_t {
  compute,
  divide,
  load,
  store,
  branch,
  jump,
  call,
  ret,
  eret,
  bret,
  nextpc,
  rdctl,
  wrctl,
  flush_pipeline,
  data_cache,
  instruction_cache,
  sync,
  trap,
  breakpoint,
  unimplemented,
  illegal,
};

// What the ALU does, or for a branch what it tests.
enum class AluOp : std::uint8_t {
  add,
  sub,
  bit_and,
  bit_or,
  bit_xor,
  bit_nor,
  eq,
  ne,
  lt,
  ge,
  ltu,
  geu,
  always,
  sll,
  srl,
  sra,
  rol,
  ror,
  mul,
  mulxss,
  mulxsu,
  mulxuu,
  div,
  divu,
};

enum class Access : std::uint8_t { word, half, half_unsigned, byte, byte_unsigned };

struct Instruction {
  std::string_view name;
  Word bits;  // the word with every operand zero
  Form form;
  Action action;
  AluOp alu_op = AluOp::add;
  Access access = Access::word;
};

namespace table {

constexpr Word opx(Word code) { return kOpx.with(code) | kRTypeOp; }

// clang-format off
inline constexpr auto kRows = std::to_array<Instruction>({
    {"call",    0x00,                                  Form::absolute,     Action::call},
    {"callr",   opx(0x1d) | kC.with(31),               Form::a,            Action::call},
    {"ret",     opx(0x05) | kA.with(31),               Form::none,         Action::ret},
    {"jmpi",    0x01,                                  Form::absolute,     Action::jump},
    {"jmp",     opx(0x0d),                             Form::a,            Action::jump},
    {"nextpc",  opx(0x1c),                             Form::c,            Action::nextpc},

    {"br",      0x06,      Form::branch,       Action::branch,  AluOp::always},
    {"beq",     0x26,      Form::a_b_branch,   Action::branch,  AluOp::eq},
    {"bne",     0x1e,      Form::a_b_branch,   Action::branch,  AluOp::ne},
    {"blt",     0x16,      Form::a_b_branch,   Action::branch,  AluOp::lt},
    {"bge",     0x0e,      Form::a_b_branch,   Action::branch,  AluOp::ge},
    {"bltu",    0x36,      Form::a_b_branch,   Action::branch,  AluOp::ltu},
    {"bgeu",    0x2e,      Form::a_b_branch,   Action::branch,  AluOp::geu},

    {"add",     opx(0x31), Form::c_a_b,        Action::compute, AluOp::add},
    {"addi",    0x04,      Form::b_a_signed,   Action::compute, AluOp::add},
    {"sub",     opx(0x39), Form::c_a_b,        Action::compute, AluOp::sub},
    {"and",     opx(0x0e), Form::c_a_b,        Action::compute, AluOp::bit_and},
    {"andi",    0x0c,      Form::b_a_unsigned, Action::compute, AluOp::bit_and},
    {"andhi",   0x2c,      Form::b_a_high,     Action::compute, AluOp::bit_and},
    {"or",      opx(0x16), Form::c_a_b,        Action::compute, AluOp::bit_or},
    {"ori",     0x14,      Form::b_a_unsigned, Action::compute, AluOp::bit_or},
    {"orhi",    0x34,      Form::b_a_high,     Action::compute, AluOp::bit_or},
    {"xor",     opx(0x1e), Form::c_a_b,        Action::compute, AluOp::bit_xor},
    {"xori",    0x1c,      Form::b_a_unsigned, Action::compute, AluOp::bit_xor},
    {"xorhi",   0x3c,      Form::b_a_high,     Action::compute, AluOp::bit_xor},
    {"nor",     opx(0x06), Form::c_a_b,        Action::compute, AluOp::bit_nor},

    {"cmpeq",   opx(0x20), Form::c_a_b,        Action::compute, AluOp::eq},
    {"cmpeqi",  0x20,      Form::b_a_signed,   Action::compute, AluOp::eq},
    {"cmpne",   opx(0x18), Form::c_a_b,        Action::compute, AluOp::ne},
    {"cmpnei",  0x18,      Form::b_a_signed,   Action::compute, AluOp::ne},
    {"cmplt",   opx(0x10), Form::c_a_b,        Action::compute, AluOp::lt},
    {"cmplti",  0x10,      Form::b_a_signed,   Action::compute, AluOp::lt},
    {"cmpge",   opx(0x08), Form::c_a_b,        Action::compute, AluOp::ge},
    {"cmpgei",  0x08,      Form::b_a_signed,   Action::compute, AluOp::ge},
    {"cmpltu",  opx(0x30), Form::c_a_b,        Action::compute, AluOp::ltu},
    {"cmpltui", 0x30,      Form::b_a_unsigned, Action::compute, AluOp::ltu},
    {"cmpgeu",  opx(0x28), Form::c_a_b,        Action::compute, AluOp::geu},
    {"cmpgeui", 0x28,      Form::b_a_unsigned, Action::compute, AluOp::geu},

    {"sll",     opx(0x13), Form::c_a_b,        Action::compute, AluOp::sll},
    {"slli",    opx(0x12), Form::c_a_imm5,     Action::compute, AluOp::sll},
    {"srl",     opx(0x1b), Form::c_a_b,        Action::compute, AluOp::srl},
    {"srli",    opx(0x1a), Form::c_a_imm5,     Action::compute, AluOp::srl},
    {"sra",     opx(0x3b), Form::c_a_b,        Action::compute, AluOp::sra},
    {"srai",    opx(0x3a), Form::c_a_imm5,     Action::compute, AluOp::sra},
    {"rol",     opx(0x03), Form::c_a_b,        Action::compute, AluOp::rol},
    {"roli",    opx(0x02), Form::c_a_imm5,     Action::compute, AluOp::rol},
    {"ror",     opx(0x0b), Form::c_a_b,        Action::compute, AluOp::ror},

    {"mul",     opx(0x27), Form::c_a_b,        Action::compute, AluOp::mul},
    {"muli",    0x24,      Form::b_a_signed,   Action::compute, AluOp::mul},
    {"mulxss",  opx(0x1f), Form::c_a_b,        Action::compute, AluOp::mulxss},
    {"mulxsu",  opx(0x17), Form::c_a_b,        Action::compute, AluOp::mulxsu},
    {"mulxuu",  opx(0x07), Form::c_a_b,        Action::compute, AluOp::mulxuu},
    {"div",     opx(0x25), Form::c_a_b,        Action::divide,  AluOp::div},
    {"divu",    opx(0x24), Form::c_a_b,        Action::divide,  AluOp::divu},

    {"ldw",     0x17,      Form::b_memory,     Action::load,    AluOp::add, Access::word},
    {"ldwio",   0x37,      Form::b_memory,     Action::load,    AluOp::add, Access::word},
    {"ldh",     0x0f,      Form::b_memory,     Action::load,    AluOp::add, Access::half},
    {"ldhio",   0x2f,      Form::b_memory,     Action::load,    AluOp::add, Access::half},
    {"ldhu",    0x0b,      Form::b_memory,     Action::load,    AluOp::add, Access::half_unsigned},
    {"ldhuio",  0x2b,      Form::b_memory,     Action::load,    AluOp::add, Access::half_unsigned},
    {"ldb",     0x07,      Form::b_memory,     Action::load,    AluOp::add, Access::byte},
    {"ldbio",   0x27,      Form::b_memory,     Action::load,    AluOp::add, Access::byte},
    {"ldbu",    0x03,      Form::b_memory,     Action::load,    AluOp::add, Access::byte_unsigned},
    {"ldbuio",  0x23,      Form::b_memory,     Action::load,    AluOp::add, Access::byte_unsigned},
    {"stw",     0x15,      Form::b_memory,     Action::store,   AluOp::add, Access::word},
    {"stwio",   0x35,      Form::b_memory,     Action::store,   AluOp::add, Access::word},
    {"sth",     0x0d,      Form::b_memory,     Action::store,   AluOp::add, Access::half},
    {"sthio",   0x2d,      Form::b_memory,     Action::store,   AluOp::add, Access::half},
    {"stb",     0x05,      Form::b_memory,     Action::store,   AluOp::add, Access::byte},
    {"stbio",   0x25,      Form::b_memory,     Action::store,   AluOp::add, Access::byte},

    {"trap",    opx(0x2d) | kC.with(29),               Form::imm5,         Action::trap},
    {"eret",    opx(0x01) | kA.with(29) | kB.with(30), Form::none,         Action::eret},
    {"break",   opx(0x34) | kC.with(30),               Form::imm5,         Action::breakpoint},
    {"bret",    opx(0x09) | kA.with(30),               Form::none,         Action::bret},
    {"rdctl",   opx(0x26),                             Form::c_control,    Action::rdctl},
    {"wrctl",   opx(0x2e),                             Form::control_a,    Action::wrctl},

    {"flushp",  opx(0x04), Form::none,         Action::flush_pipeline},
    {"sync",    opx(0x36), Form::none,         Action::sync},
    {"flushd",  0x3b,      Form::memory,       Action::data_cache},
    {"flushda", 0x1b,      Form::memory,       Action::data_cache},
    {"initd",   0x33,      Form::memory,       Action::data_cache},
    {"initda",  0x13,      Form::memory,       Action::data_cache},
    {"flushi",  opx(0x0c), Form::a,            Action::instruction_cache},
    {"initi",   opx(0x29), Form::a,            Action::instruction_cache},

    // The cores have neither custom blocks nor shadow register sets.
    {"custom",  0x32,      Form::custom,       Action::unimplemented},
    {"rdprs",   0x38,      Form::b_a_signed,   Action::illegal},
    {"wrprs",   opx(0x14), Form::c_a,          Action::illegal},
});
// clang-format on

}  // namespace table

inline constexpr const auto& kInstructions = table::kRows;

// OP, or 64 + OPX for the R type: all that decoding looks at.
using Opcode = std::uint8_t;
inline constexpr unsigned kOpcodeCount = 128;

constexpr Opcode opcode_of(Word word) {
  return static_cast<Opcode>(kOp.of(word) == kRTypeOp ? 64 + kOpx.of(word) : kOp.of(word));
}

inline constexpr Instruction kUndefinedInstruction{"", 0, Form::none, Action::illegal};

inline constexpr auto kInstructionByOpcode = [] {
  std::array<Instruction, kOpcodeCount> rows{};
  rows.fill(kUndefinedInstruction);
  for (const Instruction& row : kInstructions) rows.at(opcode_of(row.bits)) = row;
  return rows;
}();

// An undefined opcode gives a row with no name.
constexpr const Instruction& instruction_of(Word word) {
  return kInstructionByOpcode[opcode_of(word)];
}

// Null if there is none. Pseudo-instructions are the assembler's business.
constexpr const Instruction* instruction_named(std::string_view name) {
  for (const Instruction& row : kInstructions) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

}  // namespace n2sim
