#include "testbench/bench/program_machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace n2sim {

std::string ProgramMachine::symbol(calls::Value address) const {
  if (!std::in_range<Address>(address)) return fmt::format("{:#018x}", address);
  return describe_address(program(), static_cast<Address>(address));
}

std::string ProgramMachine::line(calls::Value address) const {
  const unsigned line =
      diagnostic_at(program(), static_cast<Address>(address), Severity::note, {}).line;
  return line == 0 ? symbol(address) : fmt::format("line {}", line);
}

Address ProgramMachine::start_of_array(const ContentSpan& span, Address first) const {
  const auto& symbols = program().symbols;
  auto symbol =
      std::ranges::upper_bound(symbols, first - std::min(first, kSlack), {}, &Symbol::value);
  std::optional<Address> label;
  while (symbol != symbols.begin() && (--symbol)->value >= span.address) {
    if (symbol->kind == Symbol::Kind::constant) continue;
    if (first - symbol->value < symbol->size) return symbol->value;
    if (!label) label = symbol->value;
    if (symbol->size != 0) break;
  }
  return label.value_or(span.address);
}

}  // namespace n2sim
