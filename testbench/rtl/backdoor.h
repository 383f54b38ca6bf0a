// The simulation-only way into a Verilated core's memories, which rtl/backdoor.vlt opens.
#pragma once

#include <string>

#include "sc_model/isa/registers.h"

class VerilatedContext;

namespace n2sim {

// The one context of all Verilated cores, set up to start no threads.
VerilatedContext& verilated_context();

// Cores that live side by side need different names.
std::string unique_core_name();

// The storage of `variable` in the instance `scope` of the core named `core`. Throws if the RTL
// has no such thing.
void* find_rtl_memory(const std::string& core, const std::string& scope, const char* variable);

class RtlRegisters {
 public:
  explicit RtlRegisters(const std::string& core)
      : values_(static_cast<Word*>(find_rtl_memory(core, "u_register_file", "registers_q"))) {}

  // The RAM word behind r0 is never read out.
  Word read(Reg reg) const { return reg == Reg::zero ? 0 : values_[number(reg)]; }
  void write(Reg reg, Word value) { values_[number(reg)] = value; }

 private:
  Word* values_;
};

}  // namespace n2sim
