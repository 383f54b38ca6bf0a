#include "testbench/bench/faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sc_model/common/shadow_stack.h"
#include "testbench/bench/describe.h"
#include "testbench/bench/findings.h"

namespace n2sim {
namespace {

Findings findings_of(World& world) { return {world.verdict, world.program(), world.cycle}; }

void add_finding(World& world, FindingKind kind, Address pc, std::string message,
                 std::vector<Diagnostic> notes, calls::Backtrace backtrace) {
  findings_of(world).add(kind, pc, std::move(message), std::move(notes), std::move(backtrace));
}

void end_run(World& world, Address pc) {
  world.verdict.status = Status::fault;
  world.verdict.pc = pc;
}

// `innermost` is where the innermost open call has got to, if that is not `pc`.
void stop(World& world, FindingKind kind, Address pc, std::string message,
          std::vector<Diagnostic> notes = {}, std::optional<Address> innermost = {}) {
  end_run(world, pc);
  add_finding(world, kind, pc, std::move(message), std::move(notes),
              world.calls.backtrace(innermost.value_or(pc)));
}

// The root cause of a return that the shadow stack refused. If that has been reported on its own,
// it now becomes part of this finding.
std::vector<Diagnostic> explain_refused_return(World& world, Address pc) {
  const std::optional<calls::Problem> cause = world.calls.explain_return(pc);
  if (!cause) {
    return {
        note("a program that means to return elsewhere, as longjmp and a task switch do, or "
             "that leaves a subroutine by a jump, cannot run with --shadow-stack")};
  }
  std::vector<Diagnostic> notes;
  const auto earlier = findings_of(world).find(cause->kind, cause->pc);
  if (earlier != world.verdict.findings.end()) {
    notes = std::move(earlier->messages);
    notes.front().severity = Severity::note;
    world.verdict.findings.erase(earlier);
  } else {
    for (const calls::Remark& remark : cause->remarks)
      notes.push_back(findings_of(world).note_of(remark));
  }
  return notes;
}

std::string_view mnemonic(Word word) { return instruction_of(word).name; }

std::string describe_cause(const World& world, const Retirement& retired) {
  const std::string_view what = mnemonic(retired.instruction);
  switch (retired.cause) {
    case Cause::interrupt: return "an interrupt (cause 2)";
    case Cause::trap: return "a trap (cause 3)";
    case Cause::unimplemented:
      return fmt::format("an unimplemented instruction (cause 4): core {} has no hardware for {}",
                         name(world.setup.core), what);
    case Cause::illegal:
      return fmt::format("an illegal instruction (cause 5): {:#010x}", retired.instruction);
    case Cause::misaligned_data:
      return fmt::format("a misaligned data address (cause 6): {:#010x}", retired.address);
    case Cause::misaligned_destination:
      return fmt::format("a misaligned destination (cause 7): {} to {:#010x}", what,
                         retired.address);
    case Cause::shadow_stack_mismatch: return "a return that the shadow stack refused (cause 24)";
    case Cause::shadow_stack_overflow: return "an overflow of the shadow stack (cause 25)";
    default: return "a division error (cause 8): the divisor is 0, or it is -1 under -2147483648";
  }
}

Diagnostic cure_for(const World& world, Cause cause) {
  if (cause == Cause::unimplemented) {
    return note(
        "use --core step or --core f, compile with -mno-hw-mul -mno-hw-div, "
        "or emulate the instruction in a handler");
  }
  return note(
      fmt::format("a handler goes at {:#x}, in .section .exceptions, \"ax\"; "
                  ".org also places one, but counts from the start of its own section",
                  world.setup.board->exception_vector));
}

}  // namespace

void report_call_problems(World& world, Address pc) {
  findings_of(world).take_from(world.calls, pc);
}

void report_unmapped_access(World& world, const DataRequest& request) {
  const Word word = world.memory.contains(world.next_pc) ? world.memory.word(world.next_pc) : 0;
  const Address address = request.address + std::countr_zero(unsigned{request.byteenable});
  if (world.calls.overflows_at(world.next_pc, address))
    return report_call_problems(world, world.next_pc);
  stop(world, FindingKind::unmapped_access, world.next_pc,
       fmt::format("{} {} {:#010x}, where board {} has no memory or device", mnemonic(word),
                   request.write ? "to" : "from", address, world.setup.board->name),
       {note(fmt::format("the address comes from {}; if it is meant for another computer, "
                         "choose that with --board",
                         name(register_a(word))))});
}

void report_bad_request(World& world, const World::Request& request) {
  stop(world, FindingKind::unmapped_access, request.pc,
       fmt::format("break 1 asks for semihosting, but r5 ({:#010x}) does not point at RAM",
                   request.argument),
       {note("to stop the program, use break with no number")});
}

void report_misaligned_access(World& world, const Retirement& retired, bool ends_run) {
  const unsigned size = size_of(decode(retired.instruction).access);
  if (ends_run) end_run(world, retired.pc);
  if (!findings_of(world).has_room_for(FindingKind::misaligned_access, retired.pc)) return;
  std::string cure = fmt::format("put .align {} before the data", size / 2);
  if (const Reg base = register_a(retired.instruction); base == Reg::sp) {
    cure = "set sp to a multiple of 4, and move it only by multiples of 4";
  } else if (base != Reg::zero) {
    cure = fmt::format("step {} by {} bytes an element, and {}", name(base), size, cure);
  }
  add_finding(world, FindingKind::misaligned_access, retired.pc,
              fmt::format("{} at {:#010x}, which is not a multiple of {}",
                          mnemonic(retired.instruction), retired.address, size),
              {note(std::move(cure))}, world.calls.backtrace(retired.pc));
}

void report_shadow_stack_fault(World& world, const Retirement& retired, Address expected,
                               bool ends_run) {
  constexpr FindingKind kKind = FindingKind::shadow_stack_fault;
  if (ends_run) end_run(world, retired.pc);
  if (!findings_of(world).has_room_for(kKind, retired.pc)) return;
  const calls::Machine& machine = world.calls.machine();
  if (retired.cause == Cause::shadow_stack_overflow) {
    return add_finding(
        world, kKind, retired.pc,
        fmt::format("the shadow stack is full: {} calls are open", ShadowStack::kDepth),
        {note("check that the recursion ends and that each call returns with ret")},
        world.calls.backtrace(retired.pc));
  }
  add_finding(world, kKind, retired.pc,
              fmt::format("ret to {:#010x}, but the shadow stack holds {:#010x} ({})",
                          retired.address, expected, machine.symbol(expected)),
              explain_refused_return(world, retired.pc), world.calls.backtrace(retired.pc));
}

void report_unmapped_fetch(World& world, const std::optional<Retirement>& from) {
  stop(world, FindingKind::unmapped_access, from ? from->pc : world.next_pc,
       fmt::format("{} {:#010x}, where board {} has no memory",
                   from ? fmt::format("{} leads to", mnemonic(from->instruction)) : "it starts at",
                   world.next_pc, world.setup.board->name),
       {}, world.next_pc);
}

void report_executed_data(World& world, const std::optional<Retirement>& from, Origin origin) {
  const Program& program = world.program();
  const std::string target = describe_address(program, world.next_pc);
  const bool ran_on = from && from->next_pc == from->pc + 4;
  const Diagnostic end_it = note("end the program with break, or with a branch to itself");

  if (from && (origin & kLoadedData) == 0) {
    std::vector<Diagnostic> notes;
    if (ran_on) notes.push_back(end_it);
    return stop(world, FindingKind::executed_data, from->pc,
                fmt::format("ran past the last instruction: {} {}, where no code was loaded",
                            ran_on ? std::string("the next word is")
                                   : fmt::format("{} goes to", mnemonic(from->instruction)),
                            target),
                std::move(notes), ran_on ? from->pc : world.next_pc);
  }
  std::vector<Diagnostic> notes;
  if (from) {
    notes.push_back(message_at(program, from->pc, Severity::note,
                               ran_on ? "execution ran on from here" : "execution came from here"));
  }
  if (ran_on) notes.push_back(end_it);
  if (!from) notes.push_back(note("put _start on the first instruction, after any data"));
  stop(world, FindingKind::executed_data, world.next_pc,
       fmt::format("{} is data, but it is the next thing to be executed", target),
       std::move(notes));
}

void report_custom_instruction(World& world, const Retirement& retired) {
  stop(world, FindingKind::custom_instruction, retired.pc,
       fmt::format("custom {} needs hardware that these cores do not have",
                   kCustomN.of(retired.instruction)),
       {note("GCC emits custom for floating point only when given -mcustom-... options")});
}

void report_missing_handler(World& world, const Retirement& retired) {
  stop(world, FindingKind::unhandled_exception, retired.pc,
       fmt::format("no handler for {}", describe_cause(world, retired)),
       {cure_for(world, retired.cause)});
}

void report_stuck_handler(World& world, const Retirement& self_branch) {
  const Retirement& raised = world.last_exception;
  std::vector<Diagnostic> notes{message_at(world.program(), self_branch.pc, Severity::note,
                                           "the handler stops here, in a branch to itself")};
  if (raised.cause == Cause::unimplemented) notes.push_back(cure_for(world, raised.cause));
  stop(world, FindingKind::unhandled_exception, raised.pc,
       fmt::format("the handler never returns from {}", describe_cause(world, raised)),
       std::move(notes), self_branch.pc);
}

}  // namespace n2sim
