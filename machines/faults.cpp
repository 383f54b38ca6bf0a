// The faults that the processor itself raises, as findings. Each ends the run.
#include <fmt/core.h>

#include <algorithm>

#include "machines/emulation.h"

namespace n2sim::machines {

void Emulation::on_refused_access(uc_mem_type type, Value address) {
  if (!running()) return;
  if (type == UC_MEM_FETCH_UNMAPPED || type == UC_MEM_FETCH_PROT) {
    retire(address);  // a return that led here has a better story to tell
    if (running()) report_bad_fetch(address);
    return;
  }
  if (follower_.monitor().overflows_at(current_.pc, address)) return take_problems(current_.pc);
  std::vector<Diagnostic> notes;
  for (const auto& [reg, symbol] : machine_.registers_from_symbols) {
    if (processor_.get(reg) != 0) continue;
    notes.push_back(
        note(fmt::format("{} is 0: if the linker has relied on it, set it to {} at the start",
                         machine_.register_names.at(reg), symbol)));
  }
  const bool loads = type == UC_MEM_READ_UNMAPPED || type == UC_MEM_READ_PROT;
  stop(FindingKind::unmapped_access, current_.pc,
       fmt::format("{} {:#010x}, {}", loads ? "a load from" : "a store to", address,
                   type == UC_MEM_WRITE_PROT ? "which is read-only" : "where there is no memory"),
       std::move(notes));
}

// With no number, Unicorn has given up without naming an exception.
void Emulation::on_exception(std::optional<unsigned> number) {
  if (!running()) return processor_.stop();
  if (current_.instruction.flow == Flow::system_call && number) return;  // which has been served
  // On MIPS, some bad targets raise an exception that does not say where the jump went.
  if (delayed_ && delayed_->instruction.target == kNowhere) {
    const Value target = processor_.get(delayed_->instruction.through);
    if (!memory_.has_code_at(target) || target % 4 != 0) {
      return on_refused_access(UC_MEM_FETCH_UNMAPPED, target);
    }
  }
  const auto known = std::ranges::find(machine_.exceptions, number, &ExceptionName::number);
  if (known != machine_.exceptions.end()) {
    return stop(known->kind, current_.pc, fmt::format("no handler for {}", known->name));
  }
  stop(FindingKind::unhandled_exception, current_.pc,
       number ? fmt::format("no handler for exception {}", *number)
              : "this instruction is illegal, a breakpoint or a halt, or one that Unicorn lacks");
}

void Emulation::check_alignment(Value address) {
  const bool of_stack = current_.instruction.aligned == Aligned::stack_pointer;
  const Value value = of_stack ? follower_.monitor().stack_pointer() : address;
  if (value % 16 == 0 || !settings_.rules.checks.has(FindingKind::misaligned_access)) return;
  stop(FindingKind::misaligned_access, current_.pc,
       fmt::format("{} is {:#010x}, and the processor faults here unless that is a multiple of 16",
                   of_stack ? "sp" : "the address", value),
       {note(of_stack ? "move sp by multiples of 16 only: push registers in pairs, with stp"
                      : "on the stack, rsp must be a multiple of 16 before each call. No call "
                        "leads to _start, so if that is in C, compile with -mstackrealign")});
}

void Emulation::report_bad_fetch(Value pc) {
  const bool mapped = memory_.region_at(pc) != nullptr;
  const FindingKind kind = mapped ? FindingKind::executed_data : FindingKind::unmapped_access;
  const std::string place = follower_.monitor().machine().symbol(pc);
  const std::string_view what = mapped ? "which is not code" : "where there is no memory";
  if (previous_.pc == kNowhere) {
    return stop(kind, pc, fmt::format("the program starts at {}, {}", place, what));
  }
  const bool after_call = previous_.instruction.flow == Flow::ret && pc == returned_from_.next;
  if (after_call || pc == code_address_ + code_.size()) {
    return stop(FindingKind::executed_data, after_call ? returned_from_.pc : previous_.pc,
                fmt::format("ran past the last instruction, to {}", place),
                {note("end the program with the system call exit")});
  }
  stop(kind, previous_.pc, fmt::format("this leads to {}, {}", place, what));
}

void Emulation::stop(FindingKind kind, Value pc, std::string message,
                     std::vector<Diagnostic> notes) {
  end(Status::fault, pc);
  findings().add(kind, static_cast<Address>(pc), std::move(message), std::move(notes),
                 follower_.monitor().backtrace(pc));
}

}  // namespace n2sim::machines
