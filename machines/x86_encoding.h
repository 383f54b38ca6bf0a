// Splits an x86-64 instruction into its parts, whatever it means.
#pragma once

#include "machines/description.h"

namespace n2sim::machines {

struct X86Encoding {
  static constexpr unsigned kEscaped = 0x100;  // added to an opcode that follows 0f
  static constexpr unsigned kOther = 0x200;    // any with a longer escape, or with VEX

  unsigned size = 0;
  unsigned opcode = 0;
  unsigned rex = 0;
  bool repeat = false;
  bool narrow = false;  // it has the prefix 66
  bool is_avx = false;
  Register reg = 0;        // the register field, which for some opcodes is more of the opcode
  Register rm = 0;         // the other register, or the base of an address
  bool in_memory = false;  // whether `rm` is a base
  Value immediate = 0;     // sign-extended
};

X86Encoding split_x86(Bytes code);

}  // namespace n2sim::machines
