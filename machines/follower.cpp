#include "machines/follower.h"

#include <algorithm>
#include <bit>

#include "testbench/bench/program_machine.h"

namespace n2sim::machines {
namespace {

using calls::StackFloor;

class DescribedMachine final : public ProgramMachine {
 public:
  DescribedMachine(const Executable& executable, const AddressSpace& memory)
      : ProgramMachine(executable.program), machine_(executable.machine), memory_(memory) {}

  std::string_view register_name(Register reg) const override {
    return machine_.register_names.at(reg);
  }

  std::string how_to_push(Register /*link*/) const override {
    return std::string(machine_.how_to_push_link);
  }

  StackFloor floor_under(Value stack_top) const override {
    for (const Section& section : program().sections) {
      if (stack_top - 1 - section.address >= section.size) continue;
      return {start_of_array({section.address, section.size}, static_cast<Address>(stack_top - 1)),
              StackFloor::Below::data};
    }
    const Region* region = memory_.region_at(stack_top - 1);
    return {region != nullptr ? region->address : 0};
  }

 private:
  const Description& machine_;
  const AddressSpace& memory_;
};

std::array<Value, calls::kRegisters> start_values(const Processor& processor) {
  std::array<Value, calls::kRegisters> values{};
  std::ranges::copy(processor.registers(), values.begin());
  return values;
}

}  // namespace

Follower::Follower(const Executable& executable, const calls::Rules& rules,
                   const AddressSpace& memory, const Processor& processor, bool wants_profile)
    : machine_(executable.machine),
      memory_(memory),
      processor_(processor),
      subroutines_(executable, memory),
      monitor_(std::make_shared<DescribedMachine>(executable, memory), rules,
               executable.program->entry, start_values(processor)),
      watched_(machine_.rules.kept_by_calls | (machine_.call_pushes ? 0 : only(rules.link))),
      pushed_bytes_(machine_.call_pushes ? rules.word_bytes : 0),
      values_(start_values(processor)) {
  if (wants_profile) profile_.emplace(monitor_);
}

// A push moves the stack pointer before it stores, and a pop loads before it moves it.
bool Follower::follow_data(const Executed& done, std::span<const Access> accesses,
                           calls::Time count) {
  const auto& [pc, instruction] = done;
  const Register stack_pointer = machine_.rules.stack_pointer;
  count_ = count;
  const Value old_sp = monitor_.stack_pointer();
  const Value sp =
      calls::holds(instruction.may_write, stack_pointer) ? processor_.get(stack_pointer) : old_sp;
  if (sp < old_sp) move_stack(pc, sp, source_of(done, sp));

  // The push of a call and the pop of a return are left to follow_control().
  if (instruction.flow == Flow::next) {
    for (std::size_t i = 0; i < accesses.size(); ++i) {
      const Register reg = instruction.data[i % 2];
      const bool whole =
          calls::holds(watched_, reg) && accesses[i].size == machine_.rules.word_bytes;
      const Register moved = whole ? reg : kUnwatched;
      accesses[i].store ? store(pc, accesses[i], moved) : load(pc, accesses[i], moved);
    }
  }
  for (RegisterSet left = instruction.may_write & watched_; left != 0; left &= left - 1) {
    const Register reg = std::countr_zero(left);
    const Value value = processor_.get(reg);
    if (value == values_[reg]) continue;
    write(pc, reg, value);
    if (reg == machine_.rules.link && instruction.source == StackSource::upper_half) {
      monitor_.set_link(pc);
    }
    step({.pc = pc, .reg = reg, .value = value});
  }

  if (sp > old_sp) move_stack(pc, sp, source_of(done, sp));
  has_just_freed_ |= sp > old_sp;
  step({.pc = pc});
  return std::exchange(found_, false);
}

// Compilers work out the stack pointer for alloca in any register, and keep it in any other.
StackSource Follower::source_of(const Executed& done, Value sp) const {
  const calls::Frame& frame = monitor_.frame();
  const Value old_sp = monitor_.stack_pointer();
  // Nameless code that begins by popping its return address was called to fetch that address.
  if (machine_.call_pushes && done.pc == frame.called && sp == frame.entry_sp &&
      !subroutines_.has_label_at(done.pc)) {
    return StackSource::elsewhere;
  }
  if (done.instruction.source != StackSource::elsewhere) return done.instruction.source;
  // An alloca that is too large leaves the stack. So does entry code that picks its own address.
  const bool overshoots = monitor_.depth() != 0 && memory_.region_at(sp - 1) == nullptr;
  const bool within_frame = sp > old_sp ? sp < std::min(frame.entry_sp, monitor_.stack_top())
                                        : !has_left_a_frame_ && memory_.stack().contains(old_sp) &&
                                              (memory_.stack().contains(sp) || overshoots);
  return within_frame ? StackSource::stack : StackSource::elsewhere;
}

void Follower::move_stack(Value pc, Value sp, StackSource source) {
  has_left_a_frame_ |= source == StackSource::elsewhere && sp > monitor_.frame().entry_sp;
  stack_mover_ = pc;
  while (!undecided_.empty() && undecided_.back().sp < sp) undecided_.pop_back();
  found_ |= monitor_.move_stack(pc, sp, source);
  step({.pc = pc, .reg = machine_.rules.stack_pointer});
}

// Of data, the monitor is shown each word that was touched, as it now stands. That serves for any
// size, alignment and byte order.
void Follower::store(Value pc, const Access& access, Register reg) {
  const unsigned word = machine_.rules.word_bytes;
  if (reg != kUnwatched) {
    found_ |= monitor_.store(pc, access.address, word, reg);
  } else {
    for (Value at = access.address & -Value{word}; at < access.address + access.size; at += word) {
      if (monitor_.slot_at(at) != nullptr) monitor_.write(pc, kUnwatched, memory_.word_at(at));
      found_ |= monitor_.store(pc, at, word, kUnwatched);
    }
  }
  step({.pc = pc, .access = calls::Step::Access::store, .address = access.address});
}

void Follower::load(Value pc, const Access& access, Register reg) {
  if (reg != kUnwatched) {
    monitor_.load(pc, reg, access.address);
    write(pc, reg, processor_.get(reg));
  }
  step({.pc = pc, .access = calls::Step::Access::load, .address = access.address, .reg = reg});
}

void Follower::write(Value pc, Register reg, Value value) {
  values_[reg] = value;
  monitor_.write(pc, reg, value);
}

bool Follower::follow_control(const Executed& done, Value target) {
  const Value next = done.pc + done.instruction.size + machine_.delay_slot_bytes;
  switch (done.instruction.flow) {
    case Flow::call: call(done, target, next); break;
    case Flow::ret:
      is_table_jump(done.pc, target) ? jump(done, target, next) : ret(done.pc, target);
      break;
    default:
      if (target != next || !done.instruction.conditional) jump(done, target, next);
  }
  has_just_freed_ = false;
  step({.pc = done.pc});
  return std::exchange(found_, false);
}

void Follower::call(const Executed& done, Value target, Value next) {
  const Value pc = done.pc;
  // Position-independent code calls the next instruction, to learn where it is.
  if (target != next || (!done.instruction.conditional && subroutines_.starts_at(target))) {
    if (done.instruction.target == kNowhere) subroutines_.add_called(target);
    enter(pc, target, next);
  } else if (machine_.call_pushes) {
    move_stack(pc, monitor_.stack_pointer() - pushed_bytes_, StackSource::stack);
    store(pc, {monitor_.stack_pointer(), machine_.rules.word_bytes}, kUnwatched);
  } else {
    write(pc, machine_.rules.link, next);
  }
}

// A pushed return address belongs to the callee's frame, as a saved link register does.
void Follower::enter(Value pc, Value target, Value return_address) {
  monitor_.call(pc, target, return_address);
  values_[machine_.rules.link] = return_address;
  if (!machine_.call_pushes) return;
  step({.pc = pc});
  move_stack(pc, monitor_.stack_pointer() - pushed_bytes_, StackSource::stack);
  store(pc, {monitor_.stack_pointer(), machine_.rules.word_bytes}, machine_.rules.link);
}

// Once the link register is saved, a compiler may use it like any other.
bool Follower::is_table_jump(Value pc, Value target) const {
  const calls::Frame& frame = monitor_.frame();
  return !machine_.call_pushes && target != frame.return_address && target != frame.inner_return &&
         monitor_.stack_pointer() < frame.entry_sp && !frame.is(calls::Frame::kStackSet) &&
         memory_.has_code_at(target) && subroutines_.are_in_one(pc, target);
}

// The one that this frame made with the stack pointer where it is now.
std::optional<Follower::UndecidedJump> Follower::take_undecided() {
  if (undecided_.empty()) return std::nullopt;
  const UndecidedJump jump = undecided_.back();
  if (jump.depth != monitor_.depth() || jump.sp != monitor_.stack_pointer()) return std::nullopt;
  undecided_.pop_back();
  return jump;
}

void Follower::ret(Value pc, Value target) {
  if (const auto jump = take_undecided()) {  // none of the frame has been freed since
    found_ |=
        monitor_.jump(jump->pc, {.target = jump->target, .next = kNowhere, .to_subroutine = true});
    step({.pc = jump->pc});
  }
  if (machine_.call_pushes) {
    const Value slot = monitor_.stack_pointer();
    load(pc, {slot}, kUnwatched);
    monitor_.load(pc, machine_.rules.link, slot);
    monitor_.write(pc, machine_.rules.link, target);
    // If the stack is out of balance, that is the doing of the move before this one.
    move_stack(stack_mover_, slot + pushed_bytes_, StackSource::stack);
  }
  found_ |= monitor_.return_to(pc, target);
  if (!machine_.call_pushes) return;
  // `ret N` also frees its caller's arguments, which are no part of its own balance.
  const Value sp = processor_.get(machine_.rules.stack_pointer);
  if (sp != monitor_.stack_pointer()) move_stack(pc, sp, StackSource::stack);
}

// False also if that is left to be decided at the return.
bool Follower::judge_jump(const Executed& done, Value target) {
  const calls::Frame& frame = monitor_.frame();
  const Value sp = monitor_.stack_pointer();
  FrameState state = has_just_freed_ ? FrameState::just_freed : FrameState::none;
  if (sp + pushed_bytes_ != frame.entry_sp || frame.is(calls::Frame::kStackSet)) {
    state = FrameState::allocated;
  }
  const JumpKind kind = subroutines_.kind_of(done.instruction, done.pc, target, state);
  if (kind == JumpKind::within) return false;
  take_undecided();
  const bool linked_by_hand = !machine_.call_pushes && !monitor_.links_to(frame.return_address) &&
                              !monitor_.links_to(frame.inner_return);
  if (kind == JumpKind::tail_call || linked_by_hand) return true;
  if (sp + pushed_bytes_ < frame.entry_sp && undecided_.size() < calls::Monitor::kMaxFrames) {
    undecided_.push_back({done.pc, target, sp, monitor_.depth()});
  }
  return false;
}

void Follower::jump(const Executed& done, Value target, Value next) {
  const auto& [pc, instruction] = done;
  if (target == monitor_.frame().entry &&
      (instruction.conditional || subroutines_.has_second_name_at(target))) {
    return;  // a loop at the start
  }
  const Value sp = monitor_.stack_pointer();
  const bool is_tail_call = judge_jump(done, target);
  // A jump table may be reckoned from the next instruction, with that address in any register.
  const bool may_be_call =
      is_tail_call || (!instruction.conditional && instruction.target != kNowhere);
  if (machine_.call_pushes && may_be_call && memory_.word_at(sp) == next) {  // a call made by hand
    move_stack(pc, sp + pushed_bytes_, StackSource::stack);
    return enter(pc, target, next);
  }
  found_ |= monitor_.jump(pc, {.target = target,
                               .next = may_be_call ? next : kNowhere,
                               .indirect = instruction.target == kNowhere,
                               .to_subroutine = is_tail_call});
}

// An instruction may take several steps, of which the first is charged its time.
void Follower::step(calls::Step step) {
  if (!profile_) return;
  step.end = count_;
  profile_->step(monitor_, step);
}

void Follower::finish(calls::Time count) {
  if (profile_) profile_->finish(count);
}

}  // namespace n2sim::machines
