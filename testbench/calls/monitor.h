// Follows calls, returns, tail calls and handlers, and finds the instruction that broke one.
// It is a plain copyable value, and its events name no instruction set.
//
// Nothing is reported on suspicion. A frame that looks odd is only marked, and becomes a problem
// when a caller gets back something other than what it is owed, or is certain to.
#pragma once

#include <array>
#include <memory>
#include <set>
#include <utility>

#include "testbench/calls/problem.h"

namespace n2sim::calls {

struct Counts {
  std::uint64_t calls = 0;
  std::uint64_t returns = 0;
  std::uint64_t tail_calls = 0;
  std::uint64_t max_depth = 0;        // of open calls
  std::uint64_t max_stack_bytes = 0;  // below the stack pointer at the outermost open call
};

// What a new stack pointer was made from.
enum class StackSource : std::uint8_t {
  stack,       // the stack or frame pointer
  upper_half,  // a constant, which the next move may complete
  elsewhere,
};

struct Jump {
  Value target = 0;
  Value next = 0;  // the address after the jump
  bool indirect = false;
  bool to_subroutine = false;  // to a call's target, or to a symbol typed as a function
};

class Monitor {
 public:
  // No more frames than this are kept. Those in the middle are forgotten, and return unchecked.
  static constexpr std::size_t kMaxFrames = std::size_t{1} << 16;

  Monitor(std::shared_ptr<const Machine> machine, const Rules& rules, Value entry,
          const std::array<Value, kRegisters>& registers);

  // The events, each with the address of its instruction. A result of true means that
  // take_problems() has something.

  // Of any register but the stack pointer.
  void write(Value pc, Register reg, Value value) {
    if (holds(frames_.back().unwritten, reg)) [[unlikely]]
      note_change(pc, reg);
    registers_[reg].value = value;
    registers_[reg].writer = pc;
  }
  // In addition to the write.
  void load(Value pc, Register reg, Value address) {
    registers_[reg].loader = pc;
    registers_[reg].loaded_from = address;
  }
  // In addition to a write of a constant, or of its upper half, to the link register.
  void set_link(Value pc) { link_setter_ = pc; }
  bool move_stack(Value pc, Value sp, StackSource source);
  // Of `size` bytes of `reg`, within one word.
  bool store(Value pc, Value address, unsigned size, Register reg);
  // This is also the write to the link register.
  void call(Value pc, Value target, Value return_address);
  bool return_to(Value pc, Value target);
  // May be left out for a direct jump that is not to a subroutine, unless links_to() its `next`.
  bool jump(Value pc, const Jump& jump);
  // `unasked`: the code at `pc` does not expect it, so must get all of its registers back.
  void enter_handler(Value pc, Value next, Value vector, bool unasked);
  bool leave_handler(Value pc, Value target);
  // For an access that could not be made: whether it is the stack's running out of memory.
  bool overflows_at(Value pc, Value address);

  std::vector<Problem> take_problems() { return std::exchange(problems_, {}); }
  // Why a return from `pc` would now go astray, if that is the program's fault.
  std::optional<Problem> explain_return(Value pc) const;
  Backtrace backtrace(Value pc) const { return fold_backtrace(frames_, forgotten_, pc); }

  const Machine& machine() const { return *machine_; }
  const Rules& rules() const { return rules_; }
  const Counts& counts() const { return counts_; }
  const Frame& frame() const { return frames_.back(); }
  std::uint64_t depth() const { return depth_; }                   // open calls
  std::uint64_t level() const { return depth_ + open_handlers_; }  // and open handlers
  bool in_handler() const { return open_handlers_ != 0; }
  Value stack_pointer() const { return sp_; }
  Value stack_top() const { return top_; }
  // Whether the latest move of the stack pointer began a stack.
  bool has_just_set_stack() const { return stack_mover_ == stack_setter_; }
  bool links_to(Value address) const { return link().value == address; }
  bool is_on_stack(Value address) const { return address + kRedZone >= sp_ && address <= top_; }
  const Slot* slot_at(Value address) const;

 private:
  static constexpr std::size_t kSlotIndexSize = std::size_t{1} << 14;
  static constexpr Value kRedZone = 128;  // a push may store first and move the pointer after

  struct Interruption {
    std::size_t frame = 0;
    Value next = 0;
    bool unasked = false;
    std::array<RegisterState, kRegisters> registers;
  };

  const RegisterState& link() const { return registers_[rules_.link]; }
  bool link_is_constant() const {
    return link_setter_ != kNowhere && link().writer - link_setter_ <= 4;
  }
  // The same until a call, a return or a write to the link register.
  using Moment = std::array<std::uint64_t, 3>;
  Moment moment() const { return {counts_.calls, frames_.size(), link().writer}; }
  std::size_t index_of(Value address) const { return (address >> word_shift_) % kSlotIndexSize; }
  std::span<const Change> changes() const {
    return std::span(changes_).subspan(frames_.back().first_change);
  }

  // monitor.cpp: the usual course of a call.
  void note_change(Value pc, Register reg);
  bool store_carefully(Value pc, Value address, unsigned size, Register reg);
  void save(Value pc, Value address, unsigned size, Register reg);
  void call_carefully(Value pc, Value target, Value return_address);
  void push_frame(Value pc, Value target, Value return_address);
  void release_slots();
  void pop_frame();
  bool tail_call(Value pc, Value target);
  void set_alarm();

  // unwinding.cpp: control and stacks that leave that course.
  bool return_unusually(Value pc, Value target);
  bool forgets_exception_return() const;
  bool is_deliberate(Value pc, Value target) const;
  bool unwind_to_caller(Value target);
  void unwind_to_stack_pointer();
  void drop_frame();
  void doubt_open_frames();
  void make_room_for_frame();
  void forget_frames();
  bool set_stack(Value sp, StackSource source);
  void start_stack();
  bool pass_alarm(Value pc);

  // diagnose_return.cpp
  void check_return(Value pc);
  void check_registers(Value pc);
  void check_handler(Value pc, const Interruption& interruption);
  void explain_change(const Change& change, std::vector<Remark>& remarks) const;
  Remark explain_load(Register reg) const;
  Problem wrong_return(Value pc, Value target) const;
  Problem lost_return(Value pc, Value target) const;
  Problem plain_return_from_handler(Value pc) const;
  Problem imbalance(Value pc) const;
  const Slot* slot_of(Register reg) const;

  // diagnose_stack.cpp
  bool overwrite(Value pc, Slot& slot, Value address, unsigned size, Register reg);
  bool is_needed(const Slot& slot) const;
  Problem overwritten(const Slot& slot) const;
  bool blame_tail_call(Value pc, Value target);
  bool overflow(Value pc, const std::string& how);
  Problem leak() const;
  bool is_news(FindingKind kind, Value pc) const;
  bool report(Problem problem, Value pc);
  Value bytes_below(Value address) const;
  std::string hex(Value value) const;
  std::string subroutine(const Frame& frame) const;
  std::string_view name(Register reg) const { return machine_->register_name(reg); }

  std::array<RegisterState, kRegisters> registers_;
  std::vector<Frame> frames_;  // never empty: the first is the entry code's
  std::vector<Slot> slots_;
  std::vector<Change> changes_;
  std::vector<std::uint32_t> slot_index_;  // by index_of(); a hint that may be stale
  Rules rules_;
  unsigned word_shift_;
  Counts counts_;
  std::uint64_t depth_ = 0;
  std::uint64_t open_handlers_ = 0;
  std::uint64_t forgotten_ = 0;

  Value sp_;
  Value stack_mover_ = kNowhere;
  Value stack_setter_ = kNowhere;
  Value link_setter_ = kNowhere;
  Value top_ = 0;    // where this stack began
  Value base_ = 0;   // the stack pointer at the outermost open call
  Value alarm_ = 0;  // a stack pointer below this is a new record, or too low
  StackFloor floor_;
  std::size_t completing_frames_ = 0;  // how many were open at an upper_half; 0 once it is whole

  std::vector<Interruption> interruptions_;
  std::shared_ptr<const Machine> machine_;
  std::vector<Problem> problems_;
  std::set<std::pair<FindingKind, Value>> reported_;
  std::set<Value> blamed_writers_;
  std::set<Value> ignored_returns_;  // that went astray in a way whose check is off
  // The latest return of a doubtful frame into itself, and the number of calls made by then.
  std::optional<std::pair<Value, std::uint64_t>> self_return_;
  std::optional<Moment> lost_stack_;  // when a subroutine with a frame last set the stack pointer
  std::pair<FindingKind, Value> excuse_;  // the problem that frames are kExcused by
  // The latest store that was reported for reaching into a caller's frame, while its call is open.
  Value trespass_ = kNowhere;
  std::uint64_t calls_at_trespass_ = 0;
};

}  // namespace n2sim::calls
