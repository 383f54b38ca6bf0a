#include "machines/subroutines.h"

#include <algorithm>

namespace n2sim::machines {

Subroutines::Subroutines(const Executable& executable, const AddressSpace& memory) {
  read_symbols(*executable.program);
  std::vector<DirectJump> jumps;
  for (const auto& [from, to] : executable.code) {
    read_code(executable.machine, from, memory.bytes_at(from, to - from), jumps);
  }
  add_called(executable.program->entry);
  mark_inner_labels(std::move(jumps));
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
    marks_[symbol.value] |= kLabel;
    if (symbol.global) add_called(symbol.value);
  }
}

void Subroutines::read_code(const Description& machine, Value address, Bytes code,
                            std::vector<DirectJump>& jumps) {
  const auto decode_at = [&](Value offset) {
    return offset < code.size() ? machine.decode_after({}, code[offset], address + offset)
                                : Instruction{};
  };
  const auto moves_stack = [&](const Instruction& one) {
    return calls::holds(one.may_write, machine.rules.stack_pointer);
  };
  bool cut_off = true;
  Value frameless_from = kNowhere;
  Instruction instruction;
  for (Value offset = 0; offset < code.size();) {
    const Value pc = address + offset;
    instruction = machine.decode_after(instruction, code[offset], pc);
    const Flow flow = instruction.flow;
    offset += instruction.size;
    if (flow == Flow::padding && !has_label_at(pc)) continue;
    if (std::exchange(cut_off, false)) {
      marks_[pc] |= kCutOff | (flow == Flow::ret ? kReturn : 0U);
      frameless_from = pc;
    }
    if (moves_stack(instruction)) frameless_from = kNowhere;
    if (!transfers_control(flow)) continue;

    if (flow == Flow::ret && frameless_from != kNowhere &&
        (machine.delay_slot_bytes == 0 || !moves_stack(decode_at(offset)))) {
      marks_[frameless_from] |= kNeverFrees;
    }
    frameless_from = kNowhere;
    offset += machine.delay_slot_bytes;
    cut_off = flow != Flow::call && !instruction.conditional;
    const Value next = address + offset;
    const Value target = instruction.target;
    if (target == kNowhere) continue;
    if (flow == Flow::jump) {
      if (instruction.conditional) marks_[target] |= kBranchedTo;
      jumps.push_back({pc, next, target});
      continue;
    }
    // A call to the next instruction may be meant only to fetch its own address.
    const bool calls = target != next || (has_label_at(next) && !decode_at(offset).pops);
    if (calls && !is_inside_function(target)) add_called(target);
  }
}

// Of the places that only plain jumps lead to, some are seen to belong to the code before them:
// two of its paths meet there, another of its jumps passes over, or its loop ends just before.
void Subroutines::mark_inner_labels(std::vector<DirectJump> jumps) {
  std::erase_if(jumps, [&](const DirectJump& jump) {
    return starts_at(jump.target) || !are_in_one(jump.pc, jump.target);
  });
  // From the last to the first, since a jump to such a place may itself pass over others.
  std::ranges::sort(jumps, std::greater{}, [](const DirectJump& jump) {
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
  if ((marks & kCutOff) == 0) return JumpKind::within;
  const bool follows_epilogue =
      frame == FrameState::just_freed && (marks & (kBranchedTo | kReturn)) == 0;
  const bool guessed = jump.target != kNowhere && (may_start_at(target) || follows_epilogue);
  if (!are_in_one(pc, target)) {
    return guessed || frame_is_free ? JumpKind::tail_call : JumpKind::within;
  }
  if (!guessed) return JumpKind::within;
  return frame_is_free || (marks & kNeverFrees) != 0 ? JumpKind::tail_call : JumpKind::undecided;
}

}  // namespace n2sim::machines
