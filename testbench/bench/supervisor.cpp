#include "testbench/bench/supervisor.h"

#include <algorithm>

#include "testbench/bench/faults.h"
#include "testbench/bench/pause_marks.h"

namespace n2sim {
namespace {

constexpr Word kSemihostingBreak = 1;
// A handler may go back to a misaligned access a few times, as when it serves an interrupt first.
// One that always does will never get any further.
constexpr unsigned kMaxRetries = 100;

void halt(World& world, Ending ending, Address pc) {
  world.verdict.status = Status::halted;
  world.verdict.ending = ending;
  world.verdict.pc = pc;
}

Origin origin_at(World& world, Address address) {
  return world.memory.contains(address) ? without_pause_mark(world.memory.origin(address)) : 0;
}

bool has_pause_mark(Bus& bus, Address address) {
  const Page* page = bus.page(address);
  return page != nullptr && (page->origins[Page::word_index(address)] & kPauseMark) != 0;
}

bool has_handler(World& world) {
  const Address vector = world.setup.board->exception_vector;
  const Origin origin = origin_at(world, vector);
  if (std::ranges::binary_search(world.program().anchors, vector)) {
    return (origin & (kLoadedCode | kWritten)) != 0;
  }
  // A program may also copy its handler there, but a variable that lies there is not one.
  return (origin & kWritten) != 0 && (origin & kLoadedData) == 0;
}

void serve(World& world, const World::Request& request) {
  world.blocked_request.reset();
  switch (world.semihost.serve(request.operation, request.argument, world.cycle, world.memory,
                               world.console)) {
    case Semihost::Outcome::served: break;
    case Semihost::Outcome::exited:
      world.verdict.exit_code = request.argument;
      halt(world, Ending::exit, request.pc);
      break;
    case Semihost::Outcome::needs_input: world.blocked_request = request; break;
    case Semihost::Outcome::bad_argument: report_bad_request(world, request); break;
  }
}

// Code that only waits for interrupts has no registers to lose.
bool is_idle_loop(const Retirement& interrupted) {
  const Control& control = decode(interrupted.instruction);
  const Address pc = interrupted.pc;
  if (control.pc_source == PcSource::branch) {
    return control.alu_op == AluOp::always && branch_target(interrupted.instruction, pc) == pc;
  }
  return control.pc_source == PcSource::absolute &&
         absolute_target(interrupted.instruction, pc) == pc;
}

void examine_misalignment(World& world, const Retirement& retired, bool can_go_on) {
  world.met_misalignment = true;
  report_misaligned_access(world, retired, !can_go_on || world.retries >= kMaxRetries);
}

// A ret that traps on its way to a wrong address has a deeper cause than that address's alignment.
bool blames_return(World& world, const Retirement& retired) {
  if (decode(retired.instruction).action != Action::ret) return false;
  const auto problem = world.calls.explain_return(retired.pc);
  if (!problem || !world.looks_for(problem->kind)) return false;
  world.calls.return_to(retired.pc, retired.address);
  report_call_problems(world, retired.pc);
  return !world.running();
}

void examine_exception(World& world, const Retirement& retired, const CoreState& state) {
  const Cause cause = retired.cause;
  const bool handled = has_handler(world) || !world.looks_for(FindingKind::unhandled_exception);
  if (cause == Cause::interrupt) --world.instructions;
  if (cause == Cause::misaligned_destination && blames_return(world, retired)) return;

  if (cause == Cause::misaligned_data && world.looks_for(FindingKind::misaligned_access)) {
    examine_misalignment(world, retired, handled);
  } else if ((cause == Cause::shadow_stack_mismatch || cause == Cause::shadow_stack_overflow) &&
             world.looks_for(FindingKind::shadow_stack_fault)) {
    report_shadow_stack_fault(world, retired, state.shadow_top, !handled);
  } else if (cause == Cause::unimplemented &&
             instruction_of(retired.instruction).form == Form::custom &&
             world.looks_for(FindingKind::custom_instruction)) {
    report_custom_instruction(world, retired);
  } else if (!handled) {
    report_missing_handler(world, retired);
  }
  world.last_exception = retired;
  if (!world.running()) return;
  world.calls.enter_handler(retired.pc, retired.pc + 4, retired.next_pc,
                            cause == Cause::interrupt && !is_idle_loop(retired));
}

void examine_self_branch(World& world, Bus& bus, const Retirement& retired,
                         const CoreState& state) {
  switch (world.devices.outlook(state.enabled_lines, world.console)) {
    case Devices::Outlook::interrupt_will_come:
    case Devices::Outlook::needs_terminal:
      // A pipeline can still run a branch that has been overwritten, and that is no wait.
      if (bus.fetch(retired.pc) == retired.instruction) bus.begin_wait(retired.pc, world.cycle);
      break;
    case Devices::Outlook::needs_absent_input:
      halt(world, Ending::awaiting_absent_input, retired.pc);
      break;
    case Devices::Outlook::nothing_armed:
      if (world.calls.in_handler() && !state.interrupts_on &&
          world.looks_for(FindingKind::unhandled_exception)) {
        report_stuck_handler(world, retired);
      } else {
        halt(world, Ending::self_branch, retired.pc);
      }
      break;
  }
}

// Code may jump to words that it has written, but not run on into a variable.
void check_next_instruction(World& world, const std::optional<Retirement>& from) {
  if (!world.memory.contains(world.next_pc)) return report_unmapped_fetch(world, from);
  const Origin origin = origin_at(world, world.next_pc);
  if (!world.looks_for(FindingKind::executed_data) || (origin & kLoadedCode) != 0) return;
  const bool ran_on_from_code = from && from->next_pc == from->pc + 4 &&
                                (origin_at(world, from->pc) & kLoadedCode) != 0 &&
                                decode(from->instruction).pc_source != PcSource::reg;
  if ((origin & kWritten) == 0 || ran_on_from_code) report_executed_data(world, from, origin);
}

void examine_completed(World& world, Bus& bus, const Retirement& retired, const CoreState& state) {
  const Control& control = decode(retired.instruction);
  if (leaves_handler(control, retired.instruction)) {
    world.calls.leave_handler(retired.pc, retired.next_pc);
    if (world.setup.random_interrupts) {
      world.random_interrupts.acknowledge(world.cycle);
      bus.end_quantum();
    }
    if (world.last_exception.cause == Cause::misaligned_data) {
      world.retries = retired.next_pc == world.last_exception.pc ? world.retries + 1 : 0;
    }
  }
  report_call_problems(world, retired.pc);
  if (!world.running()) return;
  if (retired.next_pc == kExitAddress) return halt(world, Ending::entry_returned, retired.pc);
  if (control.accesses_memory() && misaligned(control.access, retired.address) &&
      world.looks_for(FindingKind::misaligned_access)) {
    examine_misalignment(world, retired, true);
  }
  const bool jumps = control.action == Action::jump || control.action == Action::branch;
  if (jumps && retired.next_pc == retired.pc) {
    examine_self_branch(world, bus, retired, state);
  } else {
    check_next_instruction(world, retired);
  }
}

}  // namespace

void examine(World& world, Bus& bus, Retirement retired, CoreState state) {
  const std::size_t findings = world.verdict.findings.size();
  if (retired.cause == Cause::none) {
    examine_completed(world, bus, retired, state);
  } else if (retired.cause != Cause::breakpoint) {
    bus.known_wait = kExitAddress;  // this may be the last interrupt
    examine_exception(world, retired, state);
  } else if (kImm5.of(retired.instruction) != kSemihostingBreak) {
    halt(world, Ending::breakpoint, retired.pc);
  } else {
    serve(world, {retired.pc, state.r4, state.r5});
    bus.end_quantum();  // it may have taken the input that a device was signalling
  }
  // A debugger gets its chance to stop at a finding or a breakpoint.
  const bool found = world.verdict.findings.size() != findings;
  if (!world.running() || found || has_pause_mark(bus, world.next_pc)) bus.end_quantum();
}

void check_entry_point(World& world) { check_next_instruction(world, std::nullopt); }

void serve_blocked_request(World& world) {
  if (world.blocked_request) serve(world, World::Request(*world.blocked_request));
}

}  // namespace n2sim
