#include "testbench/bench/faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sc_model/common/shadow_stack.h"
#include "testbench/bench/describe.h"

namespace n2sim {
namespace {

constexpr std::size_t kMaxFindings = 100;

Diagnostic note(std::string message) {
  return {.severity = Severity::note, .message = std::move(message)};
}

// Each place is reported once. With no source line, the message itself has to say where.
void add_finding(World& world, std::string_view kind, Address pc, std::string message,
                 std::vector<Diagnostic> notes) {
  std::vector<Finding>& findings = world.verdict.findings;
  const auto same = [&](const Finding& f) { return f.kind == kind && f.pc == pc; };
  if (std::ranges::any_of(findings, same)) return;
  if (findings.size() >= kMaxFindings && world.running()) return;
  notes.insert(notes.begin(), message_at(world.program(), pc, Severity::error, std::move(message)));
  findings.push_back({kind, world.cycle, pc, std::move(notes)});
}

void stop(World& world, std::string_view kind, Address pc, std::string message,
          std::vector<Diagnostic> notes = {}) {
  world.verdict.status = Status::fault;
  world.verdict.pc = pc;
  add_finding(world, kind, pc, std::move(message), std::move(notes));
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
  return note(fmt::format("a handler goes at {:#x}, in .section .exceptions, \"ax\"",
                          world.setup.board->exception_vector));
}

}  // namespace

void report_unmapped_access(World& world, const DataRequest& request) {
  const Word word = world.memory.contains(world.next_pc) ? world.memory.word(world.next_pc) : 0;
  const Address address = request.address + std::countr_zero(unsigned{request.byteenable});
  stop(world, "unmapped-access", world.next_pc,
       fmt::format("{} {} {:#010x}, where board {} has no memory or device", mnemonic(word),
                   request.write ? "to" : "from", address, world.setup.board->name),
       {note(fmt::format("the address comes from {}; if it is meant for another computer, "
                         "choose that with --board",
                         name(register_a(word))))});
}

void report_bad_request(World& world, const World::Request& request) {
  stop(world, "unmapped-access", request.pc,
       fmt::format("break 1 asks for semihosting, but r5 ({:#010x}) does not point at RAM",
                   request.argument),
       {note("to stop the program, use break with no number")});
}

void report_misaligned_access(World& world, const Retirement& retired, bool ends_run) {
  const unsigned size = size_of(decode(retired.instruction).access);
  if (ends_run) {
    world.verdict.status = Status::fault;
    world.verdict.pc = retired.pc;
  }
  const auto same = [&](const Finding& finding) { return finding.pc == retired.pc; };
  if (std::ranges::any_of(world.verdict.findings, same)) return;
  add_finding(world, "misaligned-access", retired.pc,
              fmt::format("{} at {:#010x}, which is not a multiple of {}",
                          mnemonic(retired.instruction), retired.address, size),
              {note(fmt::format("step {} by {} bytes an element, and put .align {} before the data",
                                name(register_a(retired.instruction)), size, size / 2))});
}

void report_shadow_stack_fault(World& world, const Retirement& retired, Address expected,
                               bool ends_run) {
  if (ends_run) {
    world.verdict.status = Status::fault;
    world.verdict.pc = retired.pc;
  }
  add_finding(world, "shadow-stack-fault", retired.pc,
              retired.cause == Cause::shadow_stack_overflow
                  ? fmt::format("the shadow stack is full: {} calls are open", ShadowStack::kDepth)
                  : fmt::format("ret to {:#010x}, but the shadow stack holds {:#010x}",
                                retired.address, expected),
              {});
}

void report_unmapped_fetch(World& world, const std::optional<Retirement>& from) {
  stop(world, "unmapped-access", from ? from->pc : world.next_pc,
       fmt::format("{} {:#010x}, where board {} has no memory",
                   from ? fmt::format("{} leads to", mnemonic(from->instruction)) : "it starts at",
                   world.next_pc, world.setup.board->name));
}

void report_executed_data(World& world, const std::optional<Retirement>& from, Origin origin) {
  const Program& program = world.program();
  const std::string target = describe_address(program, world.next_pc);
  const bool ran_on = from && from->next_pc == from->pc + 4;
  const Diagnostic end_it = note("end the program with break, or with a branch to itself");

  if (from && (origin & kLoadedData) == 0) {
    std::vector<Diagnostic> notes;
    if (ran_on) notes.push_back(end_it);
    return stop(world, "executed-data", from->pc,
                fmt::format("ran past the last instruction: {} {}, where no code was loaded",
                            ran_on ? std::string("the next word is")
                                   : fmt::format("{} goes to", mnemonic(from->instruction)),
                            target),
                std::move(notes));
  }
  std::vector<Diagnostic> notes;
  if (from) {
    notes.push_back(message_at(program, from->pc, Severity::note,
                               ran_on ? "execution ran on from here" : "execution came from here"));
  }
  if (ran_on) notes.push_back(end_it);
  if (!from) notes.push_back(note("put _start on the first instruction, after any data"));
  stop(world, "executed-data", world.next_pc,
       fmt::format("{} is data, but it is the next thing to be executed", target),
       std::move(notes));
}

void report_custom_instruction(World& world, const Retirement& retired) {
  stop(world, "custom-instruction", retired.pc,
       fmt::format("custom {} needs hardware that these cores do not have",
                   kCustomN.of(retired.instruction)),
       {note("GCC emits custom for floating point only when given -mcustom-... options")});
}

void report_missing_handler(World& world, const Retirement& retired) {
  stop(world, "unhandled-exception", retired.pc,
       fmt::format("no handler for {}", describe_cause(world, retired)),
       {cure_for(world, retired.cause)});
}

void report_stuck_handler(World& world, const Retirement& self_branch) {
  const Retirement& raised = world.last_exception;
  std::vector<Diagnostic> notes{message_at(world.program(), self_branch.pc, Severity::note,
                                           "the handler stops here, in a branch to itself")};
  if (raised.cause == Cause::unimplemented) notes.push_back(cure_for(world, raised.cause));
  stop(world, "unhandled-exception", raised.pc,
       fmt::format("the handler never returns from {}", describe_cause(world, raised)),
       std::move(notes));
}

}  // namespace n2sim
