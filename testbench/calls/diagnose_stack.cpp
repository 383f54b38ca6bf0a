// What went wrong, when a store hits a saved register or the stack grows too far.
#include <fmt/core.h>

#include <algorithm>

#include "testbench/calls/monitor.h"
#include "testbench/calls/pushed_link.h"

namespace n2sim::calls {

bool Monitor::overwrite(Value pc, Slot& slot, Value address, unsigned size, Register reg) {
  const bool own = slot.owner == frames_.size() - 1;
  const Value value = reg == rules_.stack_pointer ? sp_ : registers_[reg].value;
  const Value differences = (slot.value >> (8 * (address - slot.address))) ^ value;
  if (differences << (64 - 8 * size) == 0) {
    if (own && reg == slot.reg && size == rules_.word_bytes) {  // pushed again after a pop
      slot = {slot.address, slot.value, pc, kNowhere, slot.owner, slot.reg};
    }
    return false;
  }
  if (!slot.live) return false;
  slot.live = false;
  slot.overwriter = pc;
  slot.overwritten_by_callee = !own;
  if (!is_needed(slot)) return false;

  // A copy that runs off its buffer is one fault, however many slots it goes through.
  if (reported_.contains({FindingKind::return_address_overwritten, pc})) {
    slot.overwritten_by_callee = false;
    return false;
  }
  const FindingKind kind =
      own ? FindingKind::return_address_overwritten : FindingKind::caller_frame_overwritten;
  if (!is_news(kind, pc)) return false;
  if (!own && address >= frame().entry_sp) {
    trespass_ = pc;
    calls_at_trespass_ = counts_.calls + counts_.returns;
  }
  return report(overwritten(slot), pc);
}

// Whether a slot is sure to be read back. If not, it may be a stack argument, or a result that is
// returned in place of a saved register; any harm shows when its owner returns.
bool Monitor::is_needed(const Slot& slot) const {
  const Frame& owner = frames_[slot.owner];
  if (owner.is(Frame::kDoubtful)) return false;
  if (&owner == &frame()) {
    return slot.reg == rules_.link && !(link().was_loaded() && links_to(slot.value));
  }
  if (slot.address < frames_[slot.owner + 1].entry_sp) return false;
  return slot.reg == rules_.link || !holds(owner.unwritten, slot.reg);
}

Problem Monitor::overwritten(const Slot& slot) const {
  const Frame& owner = frames_[slot.owner];
  const std::string what = slot.reg == rules_.link ? "return address" : std::string(name(slot.reg));
  Problem problem{slot.overwritten_by_callee ? FindingKind::caller_frame_overwritten
                                             : FindingKind::return_address_overwritten,
                  slot.overwriter};
  problem.remarks = {
      {slot.overwriter,
       fmt::format("this store overwrites the {} that {} saved at {}{}", what, subroutine(owner),
                   hex(slot.address), slot.overwritten_by_callee ? ", in a caller's frame" : "")},
      {slot.saver, fmt::format("{} was saved here, and held {}", name(slot.reg), hex(slot.value))},
      {kNowhere,
       "keep stores within the space that was allocated for them: check the offset, the "
       "size of the frame and the bound of any loop"}};
  return problem;
}

// Only at the jump does it turn out that a store into the caller's frame was an argument.
bool Monitor::blame_tail_call(Value pc, Value target) {
  const Value store_pc = std::exchange(trespass_, kNowhere);
  if (calls_at_trespass_ != counts_.calls + counts_.returns) return false;
  const std::string callee = machine_->symbol(target);
  return report(
      {.kind = FindingKind::caller_frame_overwritten,
       .pc = store_pc,
       .sequel = Remark{pc, fmt::format("a tail call cannot pass more stack arguments than {} "
                                        "received: allocate room for them, and reach {} by an "
                                        "ordinary call",
                                        subroutine(frame()), callee)}},
      pc);
}

Problem Monitor::leak() const {
  const Frame& top = frame();
  const std::string link_and = bytes_pushed_by_call(top, slots_, rules_) != 0
                                   ? ""
                                   : fmt::format("{} and ", name(rules_.link));
  return {FindingKind::tail_call_frame_leak,
          top.leaking_jump,
          {{top.leaking_jump,
            fmt::format("this tail call is made with a frame still allocated: by now, the call of "
                        "{} has left {} bytes on the stack",
                        machine_->symbol(top.called), top.entry_sp - sp_)},
           {kNowhere, fmt::format("before the jump, do all that comes before a return: restore {}"
                                  "the saved registers, and free the frame",
                                  link_and)}}};
}

bool Monitor::overflows_at(Value pc, Value address) {
  if (!rules_.checks.has(FindingKind::stack_overflow)) return false;
  // Where RAM begins at 0, a stack that runs off it wraps round.
  const bool wrapped = sp_ > top_ && bytes_below(top_) != 0;
  if (address >= floor_.address && !wrapped) return false;
  // A push that stores before it moves the pointer can be told only where nothing else lies.
  const bool ends_memory = wrapped || floor_.below == StackFloor::Below::no_memory;
  if (address + (ends_memory ? kRedZone : 0) < sp_) return false;
  if (ends_memory)
    return overflow(pc, fmt::format("has run off the end of RAM at {}", hex(address)));
  return overflow(pc, fmt::format("has run into {} at {}",
                                  floor_.below == StackFloor::Below::code ? "code" : "data",
                                  machine_->symbol(address)));
}

bool Monitor::overflow(Value pc, const std::string& how) {
  const Frame& top = frame();
  const Value used = bytes_below(top_);
  const Value own = bytes_below(std::min(top.entry_sp, top_));
  Problem problem{FindingKind::stack_overflow, pc};
  const std::string headline = fmt::format("the stack {}: {} bytes at depth {}", how, used, depth_);

  const auto is_same = [&](const Frame& outer) { return outer.call_pc == top.call_pc; };
  const auto previous = std::find_if(frames_.rbegin() + 1, frames_.rend(), is_same);
  if (top.leaking_jump != kNowhere && own > used / 2 &&
      rules_.checks.has(FindingKind::tail_call_frame_leak)) {
    problem = leak();
    problem.sequel = {pc, "as a result, " + headline};
  } else if (previous != frames_.rend() && previous->entry_sp > top.entry_sp) {
    const auto calls = previous - frames_.rbegin();
    const Value bytes = previous->entry_sp - top.entry_sp;
    problem.remarks = {
        {pc, headline},
        {top.call_pc,
         calls == 1 ? fmt::format("{} recurses here, with {} bytes a frame", subroutine(top), bytes)
                    : fmt::format("{} recurses through here, with {} bytes in every {} frames",
                                  subroutine(top), bytes, calls)},
        {kNowhere,
         "check that the recursion ends and that each call returns; if so, make it a "
         "loop or a tail call, or give the stack more room"}};
  } else {
    problem.remarks = {
        {pc, headline},
        {stack_mover_,
         fmt::format("{} has taken {} bytes, the last of them here", subroutine(top), own)},
        {kNowhere, fmt::format("pop all that is pushed, or give the stack more room: it begins at "
                               "{}",
                               hex(top_))}};
  }
  problem.stops = true;
  return report(std::move(problem), pc);
}

bool Monitor::is_news(FindingKind kind, Value pc) const {
  return rules_.checks.has(kind) && !reported_.contains({kind, pc});
}

// `pc` is where the program is now.
bool Monitor::report(Problem problem, Value pc) {
  if (!rules_.checks.has(problem.kind)) return false;
  if (reported_.emplace(problem.kind, problem.pc).second) problem.backtrace = backtrace(pc);
  problems_.push_back(std::move(problem));
  return true;
}

// How far the stack pointer is below `address`, modulo the word size; 0 if it is above.
Value Monitor::bytes_below(Value address) const {
  const Value mask = kNowhere >> (64 - 8 * rules_.word_bytes);
  const Value bytes = (address - sp_) & mask;
  return bytes <= (sp_ <= address ? mask : kDefaultStackSize) ? bytes : 0;
}

std::string Monitor::hex(Value value) const {
  return fmt::format("{:#0{}x}", value, 2 + 2 * rules_.word_bytes);
}

std::string Monitor::subroutine(const Frame& frame) const {
  return frame.is(Frame::kHandler) ? "the handler" : machine_->symbol(frame.entry);
}

}  // namespace n2sim::calls
