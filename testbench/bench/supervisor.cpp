#include "testbench/bench/supervisor.h"

#include <algorithm>

#include "testbench/bench/faults.h"

namespace n2sim {
namespace {

constexpr Word kSemihostingBreak = 1;

void halt(World& world, Ending ending, Address pc) {
  world.verdict.status = Status::halted;
  world.verdict.ending = ending;
  world.verdict.pc = pc;
}

Origin origin_at(World& world, Address address) {
  return world.memory.contains(address) ? world.memory.origin(address) : 0;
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

// A handler that returns to the same access again would never get any further.
void examine_misalignment(World& world, const Retirement& retired, bool can_go_on) {
  const bool retried = retired.cause != Cause::none && world.last_misalignment &&
                       world.last_misalignment->pc == retired.pc &&
                       world.last_misalignment->address == retired.address &&
                       world.returned_to == retired.pc;
  world.last_misalignment = retired;
  report_misaligned_access(world, retired, !can_go_on || retried);
}

void examine_exception(World& world, const Retirement& retired, const CoreState& state) {
  if (retired.cause == Cause::interrupt) --world.instructions;
  if (retired.cause == Cause::misaligned_data) {
    examine_misalignment(world, retired, has_handler(world));
  } else if (retired.cause == Cause::shadow_stack_mismatch ||
             retired.cause == Cause::shadow_stack_overflow) {
    report_shadow_stack_fault(world, retired, state.shadow_top, !has_handler(world));
  } else if (retired.cause == Cause::unimplemented &&
             instruction_of(retired.instruction).form == Form::custom) {
    report_custom_instruction(world, retired);
  } else if (!has_handler(world)) {
    report_missing_handler(world, retired);
  }
  ++world.open_handlers;
  world.last_exception = retired;
}

void examine_self_branch(World& world, Bus& bus, const Retirement& retired,
                         const CoreState& state) {
  switch (world.devices.outlook(state.enabled_lines, world.console)) {
    case Devices::Outlook::interrupt_will_come:
    case Devices::Outlook::needs_terminal: bus.known_wait = retired.pc; break;
    case Devices::Outlook::needs_absent_input:
      halt(world, Ending::awaiting_absent_input, retired.pc);
      break;
    case Devices::Outlook::nothing_armed:
      if (world.open_handlers != 0 && !state.interrupts_on) {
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
  if (!world.setup.checks || (origin & kLoadedCode) != 0) return;
  const bool ran_on_from_code = from && from->next_pc == from->pc + 4 &&
                                (origin_at(world, from->pc) & kLoadedCode) != 0 &&
                                decode(from->instruction).pc_source != PcSource::reg;
  if ((origin & kWritten) == 0 || ran_on_from_code) report_executed_data(world, from, origin);
}

void examine_completed(World& world, Bus& bus, const Retirement& retired, const CoreState& state) {
  const Control& control = decode(retired.instruction);
  if (retired.next_pc == kExitAddress) return halt(world, Ending::entry_returned, retired.pc);
  if (control.accesses_memory() && misaligned(control.access, retired.address)) {
    examine_misalignment(world, retired, true);
  }
  const bool jumps = control.action == Action::jump || control.action == Action::branch;
  const bool through_ea = control.action == Action::jump && control.pc_source == PcSource::reg &&
                          register_a(retired.instruction) == Reg::ea;
  if (control.action == Action::eret || through_ea) {
    world.open_handlers -= world.open_handlers != 0;
    world.returned_to = retired.next_pc;
  }
  if (jumps && retired.next_pc == retired.pc) {
    examine_self_branch(world, bus, retired, state);
  } else {
    check_next_instruction(world, retired);
  }
}

}  // namespace

void examine(World& world, Bus& bus, Retirement retired, CoreState state) {
  if (retired.cause == Cause::none) {
    examine_completed(world, bus, retired, state);
  } else if (retired.cause != Cause::breakpoint) {
    examine_exception(world, retired, state);
  } else if (kImm5.of(retired.instruction) != kSemihostingBreak) {
    halt(world, Ending::breakpoint, retired.pc);
  } else {
    serve(world, {retired.pc, state.r4, state.r5});
    bus.end_quantum();  // it may have taken the input that a device was signalling
  }
  if (!world.running()) bus.end_quantum();
}

void check_entry_point(World& world) { check_next_instruction(world, std::nullopt); }

void serve_blocked_request(World& world) {
  if (world.blocked_request) serve(world, World::Request(*world.blocked_request));
}

}  // namespace n2sim
