#include "app/text_report.h"

#include <fmt/format.h>

#include "app/user_core/report.h"
#include "app/verdict_report.h"
#include "testbench/bench/describe.h"
#include "testbench/bench/divergence_report.h"
#include "testbench/board/panel.h"

namespace n2sim {
namespace {

std::string note_text(std::string message) {
  return render({.severity = Severity::note, .message = std::move(message)});
}

std::string limit_text(const World& world, const std::optional<Loop>& loop) {
  const Program& program = world.program();
  const std::string reached = fmt::format("the limit of {} cycles was reached", world.cycle);
  std::string text;
  if (loop) {
    text = render(message_at(program, loop->branch, Severity::error,
                             fmt::format("{} while looping here, back to {}", reached,
                                         describe_place(program, loop->head))));
  } else {
    text = render(message_at(program, world.verdict.pc, Severity::error, reached + " here"));
  }
  text += describe_backtrace(program, world.calls.backtrace(world.verdict.pc));
  text += note_text("raise the limit with --max-cycles N, or lift it with --max-cycles 0");
  if (const auto inputs = scriptable_inputs_used(world.devices); !inputs.empty()) {
    text += note_text(fmt::format("it may be waiting for the {}: give it input with --input FILE",
                                  fmt::join(inputs, " or the ")));
  }
  return text;
}

std::string ending_text(const World& world) {
  const Verdict& verdict = world.verdict;
  const std::string place = describe_place(world.program(), verdict.pc);
  if (verdict.status == Status::diverged) return "diverged at " + place;
  if (verdict.status == Status::limit) return "stopped by the cycle limit at " + place;
  if (verdict.status == Status::interrupted) return "interrupted at " + place;
  switch (verdict.ending) {
    case Ending::breakpoint: return "halted on break at " + place;
    case Ending::exit:
      return fmt::format("exited with code {}", static_cast<SignedWord>(verdict.exit_code));
    case Ending::entry_returned: return "halted on return from the entry point at " + place;
    case Ending::self_branch: return "halted on a branch to itself at " + place;
    case Ending::awaiting_absent_input:
      return fmt::format("halted at {}, waiting for input; none is left (see --input)", place);
    default: return "stopped by a fault at " + place;
  }
}

std::string_view sides_text(const World& world) {
  if (world.setup.sides == Sides::model) return "model alone";
  if (world.setup.sides == Sides::rtl) return "RTL alone";
  return world.verdict.divergence ? "model against RTL" : "model and RTL agree on every cycle";
}

std::string start_text(const Program& program) {
  if (program.start == Program::Start::main_symbol) return "started at main: there is no _start\n";
  if (program.start != Program::Start::first_instruction) return {};
  return "started at the first instruction: there is no _start or main\n";
}

std::string registers_text(const Run& run) {
  constexpr unsigned kColumns = 3;
  const RegisterValues before = run.world.start_registers();
  const RegisterValues after = run.registers();
  std::string text;
  std::string line;
  unsigned shown = 0;
  const auto end_line = [&] {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    line.clear();
  };
  for (unsigned i = 0; i < kRegisterCount; ++i) {
    const auto reg = static_cast<Reg>(i);
    // A break's own write to ba is none of the program's doing.
    const Ending ending = run.world.verdict.ending;
    const bool by_break =
        reg == Reg::ba && (ending == Ending::breakpoint || ending == Ending::exit);
    if (after.at(i) == before.at(i) || by_break) continue;
    line += fmt::format("  {:<3} = {:#010x} {:<13}", name(reg), after.at(i),
                        fmt::format("({})", static_cast<SignedWord>(after.at(i))));
    if (++shown % kColumns == 0) end_line();
  }
  if (!line.empty()) end_line();
  return shown == 0 ? "no register changed\n" : "changed registers:\n" + text;
}

}  // namespace

std::string problems_text(const Run& run, const std::optional<Loop>& loop) {
  const World& world = run.world;
  std::string text;
  if (const auto address = world.devices.first_unmodelled_access()) {
    text += render({.severity = Severity::warning,
                    .message = fmt::format("the device at {:#010x} is not modelled: it reads 0 "
                                           "and ignores writes",
                                           *address)});
  }
  text += findings_text(world.program(), world.verdict);
  if (const auto& divergence = world.verdict.divergence) {
    const auto own = user_core_failure_text(run);
    text += own ? *own : divergence_text(world.program(), *divergence);
  }
  text += user_core_warnings(run);
  if (world.verdict.status == Status::limit) text += limit_text(world, loop);
  return text;
}

std::string summary_text(const Run& run) {
  const World& world = run.world;
  std::string text = start_text(world.program()) + ending_text(world) + "\n";
  const auto out = std::back_inserter(text);
  const auto title = user_core_title(world.setup);
  text += title ? fmt::format("{}\n", *title)
                : fmt::format("core {}, {}: ", name(world.setup.core), sides_text(world));
  fmt::format_to(out, "{} cycles, {} instruction{}", world.cycle, world.instructions,
                 world.instructions == 1 ? "" : "s");
  if (world.instructions != 0) {
    const Cycle added = user_core_added_cycles(run);
    fmt::format_to(
        out, ", CPI {:.2f}",
        static_cast<double>(world.cycle - added) / static_cast<double>(world.instructions));
    if (added != 0) fmt::format_to(out, " without the {} that the bench added", added);
  }
  text += "\n";
  text += counts_text(world.calls.counts()) + user_core_tally(run);
  return text + registers_text(run) + panel_text(world.devices);
}

}  // namespace n2sim
