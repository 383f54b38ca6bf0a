// The control registers. PIE is the only bit that status, estatus and bstatus have.
#pragma once

#include "sc_model/common/resolve.h"

namespace n2sim {

struct ControlRegisters {
  bool status = false;
  bool estatus = false;
  bool bstatus = false;
  Cause exception = Cause::none;
  Word ienable = 0;
  Address badaddr = 0;

  // No instruction names these two.
  Address shadow_top = 0;
  Word shadow_depth = 0;

  static constexpr ControlRegisters after_reset(const Straps& straps) {
    return {.shadow_top = straps.exit_address};
  }

  bool operator==(const ControlRegisters&) const = default;

  constexpr Word enabled_lines() const { return status ? ienable : 0; }
  constexpr bool interrupt_pending(Word irq) const { return (irq & ienable) != 0 && status; }

  // The register that the rdctl in `word` names.
  constexpr Word read(Word word, Word irq) const {
    // clang-format off
    switch (static_cast<ControlReg>(kImm5.of(word))) {
      case ControlReg::status:    return status;
      case ControlReg::estatus:   return estatus;
      case ControlReg::bstatus:   return bstatus;
      case ControlReg::ienable:   return ienable;
      case ControlReg::ipending:  return irq & ienable;
      case ControlReg::exception: return static_cast<Word>(exception) << 2;
      case ControlReg::badaddr:   return badaddr;
      default:                    return 0;
    }
    // clang-format on
  }

  // The effect of an instruction that raised no exception; `a` is the value of its register A.
  constexpr void commit(Action action, Word word, Word a) {
    if (action == Action::eret) status = estatus;
    if (action == Action::bret) status = bstatus;
    if (action != Action::wrctl) return;
    const auto target = static_cast<ControlReg>(kImm5.of(word));
    if (target == ControlReg::status) status = a & 1;
    if (target == ControlReg::estatus) estatus = a & 1;
    if (target == ControlReg::bstatus) bstatus = a & 1;
    if (target == ControlReg::ienable) ienable = a;
  }

  template <Variant V>
  constexpr void enter(Cause cause, Address bad_address) {
    if (cause == Cause::breakpoint) {
      bstatus = status;
    } else {
      estatus = status;
      if (V == Variant::full) exception = cause;
    }
    status = false;
    const bool has_address = cause == Cause::misaligned_data ||
                             cause == Cause::misaligned_destination ||
                             cause == Cause::shadow_stack_mismatch;
    if (V == Variant::full && has_address) badaddr = bad_address;
  }
};

}  // namespace n2sim
