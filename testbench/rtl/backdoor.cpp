#include "testbench/rtl/backdoor.h"

#include <verilated.h>
#include <verilated_syms.h>

#include <stdexcept>

namespace n2sim {

VerilatedContext& verilated_context() {
  static VerilatedContext* const context = [] {
    VerilatedContext* shared = Verilated::defaultContextp();
    shared->threads(1);
    return shared;
  }();
  return *context;
}

std::string unique_core_name() {
  static std::uint64_t count = 0;
  return "core" + std::to_string(count++);
}

void* find_rtl_memory(const std::string& core, const std::string& scope, const char* variable) {
  for (const auto& [path, found] : *verilated_context().scopeNameMap()) {
    const std::string_view name = path;
    if (!name.starts_with(core + ".") || !name.ends_with("." + scope)) continue;
    if (const VerilatedVar* memory = found->varFind(variable)) return memory->datap();
  }
  throw std::runtime_error("the RTL has no " + scope + "." + variable + " for the bench to reach");
}

}  // namespace n2sim
