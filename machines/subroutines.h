// Tells a tail call from a jump within a subroutine. These machines use one instruction for both,
// so it goes by symbols, and where they are missing by the shape of the code. A wrong guess changes
// the count of tail calls, and makes no finding.
#pragma once

#include <unordered_map>

#include "machines/address_space.h"

namespace n2sim::machines {

class Subroutines {
 public:
  Subroutines(const Executable& executable, const AddressSpace& memory);

  void add_called(Value target);
  bool starts_at(Value address) const { return (marks_at(address) & kStart) != 0; }
  // Labels in the middle of a function do not count.
  bool has_label_at(Value address) const { return (marks_at(address) & kLabel) != 0; }
  bool are_in_one(Value first, Value second) const;  // as far as is known
  bool is_tail_call(const Instruction& jump, Value pc, Value target, bool frame_is_free) const;

 private:
  enum Mark : unsigned {
    kStart = 1,
    kLabel = 2,
    kCutOff = 4,  // the instruction before it does not lead to it
    kBranchedTo = 8,
  };

  unsigned marks_at(Value address) const;
  bool is_inside_function(Value address) const;
  void read_symbols(const Program& program);
  void read_code(const Description& machine, const Section& section, const AddressSpace& memory);

  std::unordered_map<Value, unsigned> marks_;
  std::set<Value> starts_;
  std::vector<std::pair<Value, Value>> functions_;  // from and to, sorted
  bool has_labels_ = false;
};

}  // namespace n2sim::machines
