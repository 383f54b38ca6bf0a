// Control and stacks that leave the usual course: longjmp, task switches, handlers, subroutines
// that are left by a jump, and depth that runs away.
#include <fmt/core.h>

#include <algorithm>

#include "testbench/calls/monitor.h"
#include "testbench/calls/pushed_link.h"

namespace n2sim::calls {
namespace {

constexpr std::size_t kOuterFramesKept = 64;
constexpr std::size_t kMaxInterruptions = 64;
constexpr Value kLongestInlineData = 256;

}  // namespace

bool Monitor::return_unusually(Value pc, Value target) {
  if (forgets_exception_return()) {
    report(plain_return_from_handler(pc), pc);
    return !problems_.empty();
  }
  const bool expected =
      !frame().is(Frame::kHandler | Frame::kGap) && target == frame().return_address;
  if (expected || unwind_to_caller(target)) {
    const bool same_task = !frame().is(Frame::kDoubtful) || (expected && lost_stack_ == moment());
    if (same_task && !frame().is(Frame::kEntryCode)) check_return(pc);
  } else if (frame().is(Frame::kGap)) {
    if (forgotten_ > 1) {
      ++counts_.returns;
      --forgotten_;
      --depth_;
      return false;
    }
  } else if (!is_deliberate(pc, target)) {
    if (!ignored_returns_.contains(pc)) {
      Problem problem = wrong_return(pc, target);
      problem.stops = true;
      if (!report(std::move(problem), pc)) ignored_returns_.insert(pc);
    }
  } else if (target == frame().inner_return) {
    self_return_ = {pc, counts_.calls};
    return false;
  } else if (frame().is(Frame::kStackSet | Frame::kDoubtful | Frame::kHandler)) {
    counts_.returns += depth_ != 0;
    unwind_to_stack_pointer();
    return false;
  }
  if (!frame().is(Frame::kEntryCode)) {
    ++counts_.returns;
    drop_frame();
  }
  return !problems_.empty();
}

// A handler may leave through the link register only if it has put an address there.
bool Monitor::forgets_exception_return() const {
  return frame().is(Frame::kHandler) && !frame().is(Frame::kStackSet | Frame::kDoubtful) &&
         rules_.checks.has(FindingKind::lost_return_address) && !interruptions_.empty() &&
         interruptions_.back().frame == frames_.size() - 1 &&
         interruptions_.back().registers[rules_.link].value == link().value;
}

// Of a return to somewhere other than the instruction after the call.
bool Monitor::is_deliberate(Value pc, Value target) const {
  const Frame& top = frame();
  // Another task may come back to the same place, but not twice with no call or switch between.
  if (self_return_ == std::pair(pc, counts_.calls) && target == top.inner_return) return false;
  if (top.is(Frame::kDoubtful | Frame::kHandler | Frame::kGap)) return true;
  const Slot* slot = slot_of(rules_.link);
  if (target == top.inner_return || (slot != nullptr && slot->overwriter != kNowhere)) return false;
  if (top.is(Frame::kStackSet)) return true;  // longjmp, or a switch to another task
  if (link().was_loaded()) return false;
  // The entry code has no caller to disappoint. A subroutine may step over data after its call.
  return top.is(Frame::kEntryCode) || (sp_ == top.entry_sp && !link_is_constant() &&
                                       target - top.return_address <= kLongestInlineData);
}

std::optional<Problem> Monitor::explain_return(Value pc) const {
  const Value target = link().value;
  if (target == frame().return_address || is_deliberate(pc, target)) return std::nullopt;
  return wrong_return(pc, target);
}

// An outer call may return while inner ones are open, if those were left by a jump or were meant
// as jumps. Then both the address and the stack pointer are its own.
bool Monitor::unwind_to_caller(Value target) {
  // Where a call pushes, that is also just how a pop too many looks.
  if (bytes_pushed_by_call(frame(), slots_, rules_) != 0 &&
      !frame().is(Frame::kStackSet | Frame::kDoubtful)) {
    return false;
  }
  for (std::size_t i = frames_.size() - 1; i-- > 0;) {
    const Frame& outer = frames_[i];
    const bool at_entry_sp = sp_ == (outer.entry_sp == kNowhere ? top_ : outer.entry_sp);
    if (outer.return_address == target && at_entry_sp && !outer.is(Frame::kHandler | Frame::kGap)) {
      while (frames_.size() > i + 1) drop_frame();
      return true;
    }
    if (outer.entry_sp > sp_) break;
  }
  return false;
}

void Monitor::unwind_to_stack_pointer() {
  while (!frame().is(Frame::kEntryCode | Frame::kHandler) && frame().entry_sp <= sp_) drop_frame();
  doubt_open_frames();
}

void Monitor::drop_frame() {
  if (frame().is(Frame::kHandler)) {
    --open_handlers_;
    if (!interruptions_.empty() && interruptions_.back().frame == frames_.size() - 1) {
      interruptions_.pop_back();
    }
  } else {
    depth_ -= frame().is(Frame::kGap) ? std::exchange(forgotten_, 0) : 1;
  }
  pop_frame();
  set_alarm();
}

void Monitor::doubt_open_frames() {
  for (auto it = frames_.rbegin(); it != frames_.rend() && !it->is(Frame::kDoubtful); ++it) {
    it->flags |= Frame::kDoubtful;
  }
}

void Monitor::make_room_for_frame() {
  if (frames_.size() >= kMaxFrames) forget_frames();
  if (frames_.size() == frames_.capacity())
    frames_.reserve(std::min(2 * frames_.size(), kMaxFrames));
}

// Keeps the outermost frames and the inner half, with one gap for all that lay between.
void Monitor::forget_frames() {
  const auto gap = frames_.begin() + kOuterFramesKept;
  const auto kept = frames_.begin() + kMaxFrames / 2;
  for (const Frame& lost : std::span(gap, kept)) {
    if (lost.is(Frame::kHandler)) {  // from now on it counts as a call
      --open_handlers_;
      ++depth_;
    }
    forgotten_ += lost.is(Frame::kGap) ? 0 : 1;
  }
  const auto frames = static_cast<std::uint32_t>(kept - gap - 1);
  const std::uint32_t slots = kept->first_slot - gap->first_slot;
  const std::uint32_t lost_changes = kept->first_change - gap->first_change;
  slots_.erase(slots_.begin() + gap->first_slot, slots_.begin() + kept->first_slot);
  changes_.erase(changes_.begin() + gap->first_change, changes_.begin() + kept->first_change);
  for (std::uint32_t i = gap->first_slot; i < slots_.size(); ++i) {
    slots_[i].owner -= frames;
    slot_index_[index_of(slots_[i].address)] = i;
  }
  for (Frame& inner : std::span(kept, frames_.end())) {
    inner.first_slot -= slots;
    inner.first_change -= lost_changes;
  }
  gap->flags = Frame::kGap | (gap->flags & Frame::kDoubtful);
  gap->unwritten = gap->unsaved = 0;
  frames_.erase(gap + 1, kept);
  interruptions_.clear();
}

// It finds no problem, but saying so lets move_stack() end in a jump here.
bool Monitor::set_stack(Value sp, StackSource source) {
  Frame& top = frames_.back();
  const bool pops = source == StackSource::elsewhere && sp >= sp_ && sp <= top_;
  // A switch of tasks also fetches the other task's return address. A subroutine that drops its
  // frame and then returns with its own has made a mistake.
  const bool own_link = !link().was_loaded() || link().loaded_from - sp_ < top.entry_sp - sp_;
  if (sp_ < top.entry_sp && own_link && !top.is(Frame::kDoubtful)) lost_stack_ = moment();
  sp_ = sp;
  top.flags |= Frame::kStackSet;
  self_return_.reset();
  if (pops && sp <= top.entry_sp) {  // as after an array of variable length
    release_slots();
    return false;
  }
  if (top.is(Frame::kEntryCode)) {
    slots_.clear();
    top.entry_sp = kNowhere;
    top.unsaved = only(rules_.link);
  } else {
    doubt_open_frames();
  }
  if (!pops) start_stack();
  if (source == StackSource::upper_half) {
    completing_frames_ = frames_.size();
    alarm_ = kNowhere;
  }
  return false;
}

void Monitor::start_stack() {
  top_ = base_ = sp_;
  stack_setter_ = stack_mover_;
  floor_ = machine_->floor_under(sp_);
  completing_frames_ = 0;
  set_alarm();
}

bool Monitor::pass_alarm(Value pc) {
  if (std::exchange(completing_frames_, 0) == frames_.size()) {
    start_stack();
    return false;
  }
  if (depth_ != 0 && sp_ < base_) {
    counts_.max_stack_bytes = std::max(counts_.max_stack_bytes, base_ - sp_);
  }
  set_alarm();
  return sp_ < top_ && top_ - sp_ > rules_.stack_size &&
         rules_.checks.has(FindingKind::stack_overflow) &&
         overflow(pc, fmt::format("has outgrown its {} bytes (--stack-size)", rules_.stack_size));
}

void Monitor::enter_handler(Value pc, Value next, Value vector, bool unasked) {
  make_room_for_frame();
  if (interruptions_.size() == kMaxInterruptions) {
    interruptions_.erase(interruptions_.begin(), interruptions_.begin() + kMaxInterruptions / 2);
  }
  interruptions_.push_back({frames_.size(), next, unasked, registers_});
  ++open_handlers_;
  frames_.push_back({.called = vector,
                     .entry = vector,
                     .call_pc = pc,
                     .return_address = kNowhere,
                     .entry_sp = sp_,
                     .first_slot = static_cast<std::uint32_t>(slots_.size()),
                     .first_change = static_cast<std::uint32_t>(changes_.size()),
                     .flags = Frame::kHandler});
}

bool Monitor::leave_handler(Value pc, Value target) {
  bool resumes = false;
  if (open_handlers_ != 0) {
    while (!frame().is(Frame::kHandler)) drop_frame();
    if (!interruptions_.empty() && interruptions_.back().frame == frames_.size() - 1) {
      const Interruption& interruption = interruptions_.back();
      const bool same_task =
          sp_ == frame().entry_sp || !frame().is(Frame::kStackSet | Frame::kDoubtful);
      resumes = same_task && (target == frame().call_pc || target == interruption.next);
      if (resumes && interruption.unasked) check_handler(pc, interruption);
    }
    drop_frame();
  }
  if (!resumes) {
    doubt_open_frames();
    self_return_.reset();
  }
  return !problems_.empty();
}

}  // namespace n2sim::calls
