// Every instruction and pseudo-instruction, with how its operands are written.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "assembler/source/object.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::assembly {

struct Mnemonic {
  std::string_view name;
  const Instruction* instruction = nullptr;
  // One letter an operand:
  //   a b c  a register, for that field      A B C  the same, or a custom block's register
  //   s u    a signed or unsigned 16 bits    m      offset(register)
  //   5      0..31                           o      the same, but it may be left out
  //   k      a control register              n      a custom instruction's number
  //   t j    a branch's or a call's target   w      any word, for movia
  std::string_view operands;
  Operand::Adjust adjust = Operand::Adjust::none;
};

std::span<const Mnemonic> mnemonics();
const Mnemonic* find_mnemonic(std::string_view name);  // in any case; null if there is none

// Such as "addi rB, rA, value".
std::string usage(const Mnemonic& mnemonic);

// add for addi, and the other way round; null if there is none.
const Mnemonic* register_form(std::string_view name);
const Mnemonic* immediate_form(std::string_view name);

}  // namespace n2sim::assembly
