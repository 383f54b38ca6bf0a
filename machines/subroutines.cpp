#include "machines/subroutines.h"

#include <algorithm>

namespace n2sim::machines {

Subroutines::Subroutines(const Executable& executable, const AddressSpace& memory) {
  read_symbols(*executable.program);
  Sightings seen;
  for (const auto& [from, to] : executable.code) {
    read_code(executable.machine, from, memory.bytes_at(from, to - from), seen);
  }
  const Value entry = executable.program->entry;
  add_called(entry);
  // The entry code ends in the system call exit, so a subroutine may begin straight after one.
  for (const Value address : seen.after_system_calls) {
    if (are_in_one(entry, address) && has_label_at(address)) marks_[address] |= kCutOff;
  }
  mark_inner_labels(std::move(seen.jumps));
}

void Subroutines::read_symbols(const Program& program) {
  for (const Symbol& symbol : program.symbols) {
    if (symbol.kind != Symbol::Kind::function) continue;
    // GCC moves the unlikely paths of f out to f.cold, which is still a part of f.
    const bool is_part = symbol.name.contains(".cold");
    if (!is_part) add_called(symbol.value);
    if (symbol.size != 0) {
      functions_.emplace_back(Value{symbol.value} + !is_part, Value{symbol.value} + symbol.size);
    }
  }
  std::ranges::sort(functions_);
  for (const Symbol& symbol : program.symbols) {
    if (symbol.kind == Symbol::Kind::constant || is_inside_function(symbol.value)) continue;
    has_labels_ = true;
    const bool is_plain = symbol.kind == Symbol::Kind::label && !symbol.global;
    unsigned& marks = marks_[symbol.value];
    // Plain labels come first among the names of an address.
    if ((marks & kPlain) != 0) marks |= kSecondName;
    marks |= kLabel | (is_plain ? kPlain : 0U);
    if (symbol.global) add_called(symbol.value);
  }
}

void Subroutines::read_code(const Description& machine, Value address, Bytes code,
                            Sightings& seen) {
  const auto decode_at = [&](Value pc, const Instruction& before = {}) {
    return pc - address < code.size() ? machine.decode_after(before, code[pc - address], pc)
                                      : Instruction{};
  };
  const auto moves_stack = [&](const Instruction& one) {
    return calls::holds(one.may_write, machine.rules.stack_pointer);
  };
  bool cut_off = true;
  bool after_system_call = false;
  Value frameless_from = kNowhere;
  Instruction instruction;
  for (Value next = address; next - address < code.size();) {
    const Value pc = next;
    instruction = decode_at(pc, instruction);
    const Flow flow = instruction.flow;
    next = next_label(pc, pc + instruction.size);
    if (next != pc + instruction.size) {  // so this was data
      cut_off = true;
      continue;
    }
    if (flow == Flow::padding && !has_label_at(pc)) continue;
    if (std::exchange(after_system_call, flow == Flow::system_call)) {
      seen.after_system_calls.push_back(pc);
    }
    if (std::exchange(cut_off, false)) {
      marks_[pc] |= kCutOff | (flow == Flow::ret ? kReturn : 0U);
      frameless_from = pc;
    }
    if (moves_stack(instruction)) frameless_from = kNowhere;
    if (!transfers_control(flow)) continue;

    const bool slot_frees = machine.delay_slot_bytes != 0 && moves_stack(decode_at(next));
    if (flow == Flow::ret && frameless_from != kNowhere && !slot_frees) {
      marks_[frameless_from] |= kNeverFrees;
    }
    frameless_from = kNowhere;
    next += machine.delay_slot_bytes;
    cut_off = flow != Flow::call && !instruction.conditional;
    note_target(instruction, {pc, next, instruction.target}, decode_at(next), seen);
  }
}

void Subroutines::note_target(const Instruction& instruction, const Transfer& transfer,
                              const Instruction& following, Sightings& seen) {
  const auto [pc, next, target] = transfer;
  if (target == kNowhere) return;
  if (instruction.flow == Flow::jump) {
    if (instruction.conditional) marks_[target] |= target > pc ? kBranchedTo : kLoopedTo;
    seen.jumps.push_back(transfer);
    return;
  }
  // A call to the next instruction may be meant only to fetch its own address.
  const bool calls = target != next || (has_label_at(next) && !following.pops);
  if (calls && !is_inside_function(target)) add_called(target);
}

Value Subroutines::next_label(Value after, Value limit) const {
  Value address = after + 1;
  while (address < limit && !has_label_at(address)) ++address;
  return address;
}

// Of the places that only plain jumps lead to, some are seen to belong to the code before them:
// two of its paths meet there, another of its jumps passes over, or its loop ends just before.
void Subroutines::mark_inner_labels(std::vector<Transfer> jumps) {
  std::erase_if(jumps, [&](const Transfer& jump) {
    return starts_at(jump.target) || !are_in_one(jump.pc, jump.target);
  });
  // From the last to the first, since a jump to such a place may itself pass over others.
  std::ranges::sort(jumps, std::greater{}, [](const Transfer& jump) {
    return std::pair(std::max(jump.next, jump.target), jump.target < jump.next);
  });
  Value joined_from = kNowhere;
  Value previous_target = kNowhere;
  for (const auto& [pc, next, target] : jumps) {
    if (target >= next) {
      if (joined_from < target || target == previous_target) marks_[target] |= kInner;
      previous_target = target;
    }
    if (!may_start_at(target)) joined_from = std::min({joined_from, pc, target});
  }
}

void Subroutines::add_called(Value target) {
  if (starts_.insert(target).second) marks_[target] |= kStart;
}

unsigned Subroutines::marks_at(Value address) const {
  const auto found = marks_.find(address);
  return found == marks_.end() ? 0 : found->second;
}

bool Subroutines::is_inside_function(Value address) const {
  const auto after = std::ranges::upper_bound(functions_, std::pair(address, kNowhere));
  return after != functions_.begin() && address < std::prev(after)->second;
}

bool Subroutines::are_in_one(Value first, Value second) const {
  return starts_.upper_bound(first) == starts_.upper_bound(second);
}

JumpKind Subroutines::kind_of(const Instruction& jump, Value pc, Value target,
                              FrameState frame) const {
  const bool frame_is_free = frame != FrameState::allocated;
  const unsigned marks = marks_at(target);
  if ((marks & kStart) != 0) return JumpKind::tail_call;
  if (has_labels_ ? (marks & kLabel) == 0 : !frame_is_free) return JumpKind::within;
  if (jump.leaves) return JumpKind::tail_call;

  const bool direct = jump.target != kNowhere;
  const bool plain = direct && !jump.conditional;
  const bool cut_off = (marks & kCutOff) != 0;
  if (!are_in_one(pc, target)) {
    if (cut_off && (frame_is_free || (direct && may_start_at(target)))) return JumpKind::tail_call;
    if (!plain || !has_labels_) return JumpKind::within;
    return frame_is_free ? JumpKind::tail_call : JumpKind::undecided;
  }
  if (!cut_off || jump.conditional || (marks & kBranchedTo) != 0) return JumpKind::within;
  if (frame == FrameState::just_freed && (marks & kReturn) == 0) return JumpKind::tail_call;
  if (!direct || (marks & kInner) != 0) return JumpKind::within;
  if (frame_is_free) return (marks & kLoopedTo) != 0 ? JumpKind::within : JumpKind::tail_call;
  return (marks & kNeverFrees) != 0 ? JumpKind::tail_call : JumpKind::undecided;
}

}  // namespace n2sim::machines
