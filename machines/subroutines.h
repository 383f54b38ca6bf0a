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
  // As in `length: loop:`, where a jump to the start is no tail call.
  bool has_second_name_at(Value address) const { return (marks_at(address) & kSecondName) != 0; }
  bool are_in_one(Value first, Value second) const;  // as far as is known
  JumpKind kind_of(const Instruction& jump, Value pc, Value target, FrameState frame) const;

 private:
  enum Mark : unsigned {
    kStart = 1,
    kLabel = 2,
    kCutOff = 4,       // the instruction before it does not lead to it
    kBranchedTo = 8,   // by a conditional branch that comes before it
    kLoopedTo = 16,    // by one that does not
    kInner = 32,       // the jumps to it and around it are those of an if, a switch or a loop
    kNeverFrees = 64,  // it goes straight to a return, and leaves the stack pointer alone
    kReturn = 128,
    kPlain = 256,       // a label that is neither global nor typed
    kSecondName = 512,  // that label shares its address with another name
  };

  struct Transfer {
    Value pc = 0;
    Value next = 0;
    Value target = 0;
  };

  // What can be judged only once every call has been read.
  struct Sightings {
    std::vector<Transfer> jumps;  // that hold their targets
    std::vector<Value> after_system_calls;
  };

  unsigned marks_at(Value address) const;
  // Whether nothing known leads there but plain jumps.
  bool may_start_at(Value address) const {
    return (marks_at(address) & (kCutOff | kBranchedTo | kLoopedTo | kInner)) == kCutOff;
  }
  bool is_inside_function(Value address) const;
  void read_symbols(const Program& program);
  void read_code(const Description& machine, Value address, Bytes code, Sightings& seen);
  void note_target(const Instruction& instruction, const Transfer& transfer,
                   const Instruction& following, Sightings& seen);
  Value next_label(Value after, Value limit) const;  // or `limit`
  void mark_inner_labels(std::vector<Transfer> jumps);

  std::unordered_map<Value, unsigned> marks_;
  std::set<Value> starts_;
  std::vector<std::pair<Value, Value>> functions_;  // from and to, sorted
  bool has_labels_ = false;
};

}  // namespace n2sim::machines
