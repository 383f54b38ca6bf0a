// Turns what each instruction did into the events of the call monitor and of the profile.
#pragma once

#include "machines/processor.h"
#include "machines/subroutines.h"
#include "testbench/calls/profile.h"

namespace n2sim::machines {

struct Access {
  Value address = 0;
  unsigned size = 0;
  bool store = false;
};

struct Executed {
  Value pc = kNowhere;
  Instruction instruction;
};

class Follower {
 public:
  Follower(const Executable& executable, const calls::Rules& rules, const AddressSpace& memory,
           const Processor& processor, bool wants_profile);

  // Of the instruction that has just ended, which was number `count`. A result of true means that
  // the monitor has a problem to take.
  bool follow_data(const Executed& done, std::span<const Access> accesses, calls::Time count);
  // Of a call, a return or a jump, after that and after any delay slot.
  bool follow_control(const Executed& done, Value target);

  calls::Monitor& monitor() { return monitor_; }
  const calls::Monitor& monitor() const { return monitor_; }
  const calls::Profile* profile() const { return profile_ ? &*profile_ : nullptr; }
  void finish(calls::Time count);

 private:
  struct UndecidedJump {
    Value pc = 0;
    Value target = 0;
    Value sp = 0;
    std::uint64_t depth = 0;
  };

  void move_stack(Value pc, Value sp, StackSource source);
  StackSource source_of(const Executed& done, Value sp) const;
  void store(Value pc, const Access& access, Register reg);
  void load(Value pc, const Access& access, Register reg);
  void write(Value pc, Register reg, Value value);
  void call(const Executed& done, Value target, Value next);
  void enter(Value pc, Value target, Value return_address);
  bool is_table_jump(Value pc, Value target) const;
  void ret(Value pc, Value target);
  void jump(const Executed& done, Value target, Value next);
  bool judge_jump(const Executed& done, Value target);
  std::optional<UndecidedJump> take_undecided();
  void step(calls::Step step);

  const Description& machine_;
  const AddressSpace& memory_;
  const Processor& processor_;
  Subroutines subroutines_;
  calls::Monitor monitor_;
  std::optional<calls::Profile> profile_;

  RegisterSet watched_;  // those whose values the monitor is kept told of
  Value pushed_bytes_;   // by a call
  std::array<Value, calls::kRegisters> values_{};
  std::vector<UndecidedJump> undecided_;  // one for each value of the stack pointer, lowest last
  Value stack_mover_ = kNowhere;
  calls::Time count_ = 0;
  bool found_ = false;
  bool has_just_freed_ = false;    // some stack, since the latest call, return or jump
  bool has_left_a_frame_ = false;  // by setting the stack pointer, as longjmp or a task switch does
};

}  // namespace n2sim::machines
