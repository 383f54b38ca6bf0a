// A second copy of each return address, where software cannot write. The newest entry and the
// depth are kept with the control registers; this is the RAM below them.
#pragma once

#include <vector>

#include "sc_model/common/control_registers.h"

namespace n2sim {

class ShadowStack {
 public:
  static constexpr Word kDepth = 16384;

  // What stops a `call` or a `ret` before it jumps; `a` is the value of its register A.
  static constexpr Cause fault(const ControlRegisters& registers, Action action, Word a) {
    if (action == Action::ret && a != registers.shadow_top) return Cause::shadow_stack_mismatch;
    if (action == Action::call && registers.shadow_depth == kDepth) {
      return Cause::shadow_stack_overflow;
    }
    return Cause::none;
  }

  // For an instruction that completes. The boot code's own return address is never popped.
  void commit(ControlRegisters& registers, Action action, Address pc) {
    if (action == Action::call) {
      if (below_.size() == registers.shadow_depth) below_.emplace_back();
      below_[registers.shadow_depth++] = registers.shadow_top;
      registers.shadow_top = pc + 4;
    } else if (action == Action::ret && registers.shadow_depth != 0) {
      registers.shadow_top = below_[--registers.shadow_depth];
    }
  }

 private:
  std::vector<Address> below_;  // grows with use, so that copying a core stays cheap
};

// The same as a Resolution. It comes before a misaligned destination, which it explains.
constexpr Resolution guarded(Resolution resolution, const ControlRegisters& registers,
                             Action action, Word a) {
  const Cause cause = ShadowStack::fault(registers, action, a);
  if (cause == Cause::none) return resolution;
  return {.result = cause == Cause::shadow_stack_mismatch ? a : 0, .cause = cause};
}

}  // namespace n2sim
