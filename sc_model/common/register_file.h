#pragma once

#include "sc_model/isa/registers.h"

namespace n2sim {

class RegisterFile {
 public:
  constexpr Word read(Reg reg) const { return values_[number(reg)]; }

  constexpr void write(Reg reg, Word value) {
    values_[number(reg)] = value;
    values_[number(Reg::zero)] = 0;  // cheaper than a test of `reg`
  }

 private:
  RegisterValues values_{};
};

}  // namespace n2sim
