#include "testbench/bench/describe.h"

#include <fmt/core.h>

#include "sc_model/common/byte_lanes.h"
#include "sc_model/isa/disassembler.h"

namespace n2sim {

std::string describe_instruction(const Program& program, Address pc, Word word) {
  return disassemble(word, pc, [&](Address target) { return describe_address(program, target); });
}

std::string describe_retirement(const Program& program, Cycle cycle, const Retirement& retired) {
  std::string line =
      fmt::format("{:>10}  {:08x}  {:08x}  {:<28}", cycle, retired.pc, retired.instruction,
                  describe_instruction(program, retired.pc, retired.instruction));
  const auto out = std::back_inserter(line);
  if (retired.cause == Cause::interrupt) {
    line += " interrupted";
  } else if (retired.cause != Cause::none && retired.cause != Cause::breakpoint) {
    fmt::format_to(out, " cause={}", static_cast<unsigned>(retired.cause));
  }
  if (retired.rd != Reg::zero)
    fmt::format_to(out, " {}={:#010x}", name(retired.rd), retired.rd_value);
  if (retired.load) fmt::format_to(out, " from [{:#010x}]", retired.address);
  if (retired.store) {
    const unsigned size = size_of(decode(retired.instruction).access);
    fmt::format_to(out, " [{:#010x}]={:#0{}x}", retired.address,
                   retired.store_data & (~Word{0} >> (32 - 8 * size)), 2 + 2 * size);
  }
  if (retired.next_pc != retired.pc + 4) fmt::format_to(out, " pc={:#010x}", retired.next_pc);
  line.erase(line.find_last_not_of(' ') + 1);
  return line;
}

Diagnostic message_at(const Program& program, Address pc, Severity severity, std::string message) {
  Diagnostic diagnostic = diagnostic_at(program, pc, severity, std::move(message));
  if (diagnostic.line == 0) {
    diagnostic.message =
        fmt::format("at {}: {}", describe_address(program, pc), diagnostic.message);
  }
  return diagnostic;
}

std::string describe_place(const Program& program, Address pc) {
  const Diagnostic place = diagnostic_at(program, pc, Severity::note, {});
  if (place.line == 0) return describe_address(program, pc);
  return fmt::format("{}:{} ({})", place.file, place.line, describe_address(program, pc));
}

std::string describe_backtrace(const Program& program, const calls::Backtrace& backtrace) {
  if (backtrace.size() < 2) return {};
  const auto symbol = [&](calls::Value at) {
    return describe_address(program, static_cast<Address>(at));
  };
  std::string text = "backtrace:\n";
  const auto out = std::back_inserter(text);
  for (const calls::BacktraceLine& line : backtrace) {
    fmt::format_to(out, "  in {} at {}", line.handler ? "the handler" : symbol(line.subroutine),
                   describe_place(program, static_cast<Address>(line.pc)));
    if (line.tail_called_by != calls::kNowhere) {
      fmt::format_to(out, ", by a tail call from {}", symbol(line.tail_called_by));
    }
    if (line.period > 1) fmt::format_to(out, ", these {} calls", line.period);
    if (line.times > 1) fmt::format_to(out, "{} {} times", line.period > 1 ? "" : ",", line.times);
    text += '\n';
    if (line.left_out != 0) fmt::format_to(out, "  ... {} more calls\n", line.left_out);
  }
  return text;
}

}  // namespace n2sim
