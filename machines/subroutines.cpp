#include "machines/subroutines.h"

#include <algorithm>

namespace n2sim::machines {

Subroutines::Subroutines(const Executable& executable, const AddressSpace& memory) {
  read_symbols(*executable.program);
  for (const Section& section : executable.program->sections) {
    if (section.executable) read_code(executable.machine, section, memory);
  }
  add_called(executable.program->entry);
}

void Subroutines::read_symbols(const Program& program) {
  for (const Symbol& symbol : program.symbols) {
    if (symbol.kind != Symbol::Kind::function) continue;
    // GCC moves the unlikely paths of f out to f.cold, which is still a part of f.
    const bool is_part = symbol.name.find(".cold") != std::string::npos;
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

void Subroutines::read_code(const Description& machine, const Section& section,
                            const AddressSpace& memory) {
  const Bytes code = memory.bytes_at(section.address, section.size);
  bool cut_off = true;
  Instruction instruction;
  for (Value offset = 0; offset < code.size();) {
    const Value pc = section.address + offset;
    instruction = machine.decode_after(instruction, code[offset], pc);
    const Flow flow = instruction.flow;
    offset += instruction.size;
    if (flow == Flow::padding && !has_label_at(pc)) continue;
    if (std::exchange(cut_off, false)) marks_[pc] |= kCutOff;
    if (!transfers_control(flow)) continue;
    offset += machine.delay_slot_bytes;
    cut_off = flow != Flow::call && !instruction.conditional;
    if (instruction.target == kNowhere) continue;
    if (flow == Flow::jump && instruction.conditional) marks_[instruction.target] |= kBranchedTo;
    // A call to the next instruction only fetches its own address.
    const bool calls = flow == Flow::call && instruction.target != section.address + offset;
    if (calls && !is_inside_function(instruction.target)) add_called(instruction.target);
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

bool Subroutines::is_tail_call(const Instruction& jump, Value pc, Value target,
                               bool frame_is_free) const {
  const unsigned marks = marks_at(target);
  if ((marks & kStart) != 0) return true;
  if (has_labels_ ? (marks & kLabel) == 0 : !frame_is_free) return false;
  // Nothing leads there but plain jumps.
  if (jump.target != kNowhere && (marks & (kCutOff | kBranchedTo)) == kCutOff) return true;
  return jump.leaves || (frame_is_free && !are_in_one(pc, target) && (marks & kCutOff) != 0);
}

}  // namespace n2sim::machines
