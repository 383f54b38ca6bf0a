// Tells a tail call from a jump within a subroutine. These machines use one instruction for both,
// so it goes by symbols, and where they do not say, by the shape of the code. A wrong guess changes
// the count of tail calls or the kind of a finding, but makes none.
#pragma once

#include <unordered_map>

#include "machines/address_space.h"

namespace n2sim::machines {

enum class JumpKind : std::uint8_t {
  within,
  tail_call,
  undecided,  // made with a frame: it was a tail call if that frame is never freed
};

enum class FrameState : std::uint8_t { allocated, none, just_freed };

class Subroutines {
 public:
  Subroutines(const Executable& executable, const AddressSpace& memory);

  void add_called(Value target);
  bool starts_at(Value address) const { return (marks_at(address) & kStart) != 0; }
  // Labels in the middle of a function do not count.
  bool has_label_at(Value address) const { return (marks_at(address) & kLabel) != 0; }
  bool are_in_one(Value first, Value second) const;  // as far as is known
  JumpKind kind_of(const Instruction& jump, Value pc, Value target, FrameState frame) const;

 private:
  enum Mark : unsigned {
    kStart = 1,
    kLabel = 2,
    kCutOff = 4,  // the instruction before it does not lead to it
    kBranchedTo = 8,
    kInner = 16,       // the jumps to it and around it are those of an if, a switch or a loop
    kNeverFrees = 32,  // it goes straight to a return, and leaves the stack pointer alone
    kReturn = 64,
  };

  struct DirectJump {
    Value pc = 0;
    Value next = 0;
    Value target = 0;
  };

  unsigned marks_at(Value address) const;
  // Whether nothing known leads there but plain jumps.
  bool may_start_at(Value address) const {
    return (marks_at(address) & (kCutOff | kBranchedTo | kInner)) == kCutOff;
  }
  bool is_inside_function(Value address) const;
  void read_symbols(const Program& program);
  void read_code(const Description& machine, Value address, Bytes code,
                 std::vector<DirectJump>& jumps);
  void mark_inner_labels(std::vector<DirectJump> jumps);

  std::unordered_map<Value, unsigned> marks_;
  std::set<Value> starts_;
  std::vector<std::pair<Value, Value>> functions_;  // from and to, sorted
  bool has_labels_ = false;
};

}  // namespace n2sim::machines
