#include "testbench/bench/divergence_report.h"

#include <fmt/core.h>

#include "testbench/bench/describe.h"

namespace n2sim {

std::string value_text(std::string_view signal, unsigned width, Word value) {
  if (width == 32) return fmt::format("{:#010x}", value);
  if (signal == "data_byteenable") return fmt::format("{:#06b}", value);
  return fmt::format("{}{}", signal == "step" ? "T" : "", value);
}

std::string divergence_text(const Program& program, const Divergence& divergence) {
  std::string text = render(diagnostic_at(
      program, divergence.pc, Severity::error,
      fmt::format(
          "the model and the RTL diverge in cycle {}, on `{}` at {:#010x}", divergence.cycle,
          describe_instruction(program, divergence.pc, divergence.instruction), divergence.pc)));
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "  {:<20} {:>10}  {:>10}\n", "signal", "model", "RTL");
  for (const auto& [signal, width, model, rtl] : divergence.differences) {
    fmt::format_to(out, "  {:<20} {:>10}  {:>10}\n", signal, value_text(signal, width, model),
                   value_text(signal, width, rtl));
  }
  if (!divergence.history.empty()) text += "the last instructions retired, on which they agreed:\n";
  for (const Retired& retired : divergence.history) {
    text += describe_retirement(program, retired.cycle, retired.record) + "\n";
  }
  return text;
}

}  // namespace n2sim
