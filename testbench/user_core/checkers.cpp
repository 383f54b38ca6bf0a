#include "testbench/user_core/checkers.h"

#include <fmt/core.h>

#include "testbench/bench/describe.h"
#include "testbench/bench/world.h"

namespace n2sim::user_core {

void Checker::fail(World& world, Failure failure) {
  if (failure_) return;
  failure.origin_pc = failure.pc;
  failure.origin_instruction = failure.instruction;
  Verdict& verdict = world.verdict;
  verdict.status = Status::diverged;
  verdict.ending = Ending::none;
  verdict.pc = failure.pc;
  verdict.divergence = {failure.cycle, {failure.difference}, failure.pc, failure.instruction};
  failure_ = std::move(failure);
}

void Checker::fail_as_stopped(World& world, const hdl::CoreFailure& stop, Address pc) {
  const Word word = world.memory.contains(pc) ? world.memory.word(pc) : 0;
  fail(world,
       {.kind = Failure::Kind::stopped,
        .cycle = world.cycle,
        .pc = pc,
        .instruction = word,
        .difference = {"running", 1, 1, 0},
        .message = fmt::format("the simulation stopped in cycle {}, at `{}`: {}", world.cycle,
                               describe_instruction(world.program(), pc, word), stop.what())});
}

std::string failure_text(const Program& program, const Failure& failure,
                         const std::vector<Retired>& history) {
  std::string text = render(message_at(program, failure.pc, Severity::error, failure.message));
  for (const Diagnostic& note : failure.notes) text += render(note);
  if (!history.empty()) text += "the last instructions, as they should have gone:\n";
  for (const Retired& retired : history) {
    text += describe_retirement(program, retired.cycle, retired.record) + "\n";
  }
  return text;
}

}  // namespace n2sim::user_core
