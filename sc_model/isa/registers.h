// General and control registers, by number and by name.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "sc_model/isa/types.h"

namespace n2sim {

// Any of r0..r31; only those with a fixed role are named.
enum class Reg : std::uint8_t {
  zero = 0,
  at = 1,
  r4 = 4,
  r5 = 5,
  et = 24,
  bt = 25,
  gp = 26,
  sp = 27,
  fp = 28,
  ea = 29,
  ba = 30,
  ra = 31,
};

// Any of ctl0..ctl31; only those that the cores have are named.
enum class ControlReg : std::uint8_t {
  status = 0,
  estatus = 1,
  bstatus = 2,
  ienable = 3,
  ipending = 4,
  cpuid = 5,
  exception = 7,
  badaddr = 12,
};

inline constexpr unsigned kRegisterCount = 32;
using RegisterValues = std::array<Word, kRegisterCount>;

constexpr unsigned number(Reg reg) { return static_cast<unsigned>(reg); }

std::string_view name(Reg reg);
std::string_view name(ControlReg reg);

}  // namespace n2sim
