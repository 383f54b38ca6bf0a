// The usual course of a call. All of this runs at full speed, so anything odd is passed on.
#include "testbench/calls/monitor.h"

#include <algorithm>
#include <bit>

#include "testbench/calls/pushed_link.h"

namespace n2sim::calls {
namespace {

// Where this is known to be false, push_back() compiles to a few stores.
template <class T>
bool is_full(const std::vector<T>& items) {
  return items.size() == items.capacity();
}

}  // namespace

Monitor::Monitor(std::shared_ptr<const Machine> machine, const Rules& rules, Value entry,
                 const std::array<Value, kRegisters>& registers)
    : slot_index_(kSlotIndexSize),
      rules_(rules),
      word_shift_(std::countr_zero(rules.word_bytes)),
      sp_(registers.at(rules.stack_pointer)),
      machine_(std::move(machine)) {
  for (Register reg = 0; reg < kRegisters; ++reg) registers_.at(reg).value = registers.at(reg);
  frames_.push_back({.called = entry,
                     .entry = entry,
                     .return_address = link().value,
                     .entry_sp = sp_,
                     .unsaved = only(rules.link),
                     .flags = Frame::kEntryCode});
  start_stack();
}

void Monitor::note_change(Value pc, Register reg) {
  Frame& frame = frames_.back();
  frame.unwritten &= ~only(reg);
  frame.unsaved &= ~only(reg);
  changes_.push_back({registers_[reg].value, pc, reg});
}

bool Monitor::move_stack(Value pc, Value sp, StackSource source) {
  stack_mover_ = pc;
  if (source != StackSource::stack) [[unlikely]]
    return set_stack(sp, source);
  if (std::exchange(sp_, sp) < sp) release_slots();
  return sp < alarm_ && pass_alarm(pc);
}

void Monitor::release_slots() {
  const Frame& frame = frames_.back();
  std::size_t first = frame.first_slot;
  if (sp_ > frame.entry_sp) [[unlikely]] {
    // Code that has jumped out of a subroutine may pop what its callers pushed.
    first -= std::min<std::size_t>(first, std::size_t{4} * kRegisters);
  }
  for (Slot& slot : std::span(slots_).subspan(first)) {
    if (slot.address < sp_) slot.live = false;
  }
}

void Monitor::set_alarm() {
  const Value record = depth_ == 0 ? 0 : base_ - std::min(base_, counts_.max_stack_bytes);
  alarm_ = std::max(record, top_ - std::min(top_, rules_.stack_size));
}

const Slot* Monitor::slot_at(Value address) const {
  const std::size_t index = slot_index_[index_of(address)];
  if (index >= slots_.size()) return nullptr;
  return address - slots_[index].address < rules_.word_bytes ? &slots_[index] : nullptr;
}

bool Monitor::store(Value pc, Value address, unsigned size, Register reg) {
  if (sp_ < floor_.address || slot_at(address) != nullptr) [[unlikely]]
    return store_carefully(pc, address, size, reg);
  if (!holds(frames_.back().unsaved, reg)) return false;
  if (is_full(slots_)) [[unlikely]]
    return store_carefully(pc, address, size, reg);
  save(pc, address, size, reg);
  return false;
}

[[gnu::noinline]] bool Monitor::store_carefully(Value pc, Value address, unsigned size,
                                                Register reg) {
  if (sp_ < floor_.address && overflows_at(pc, address)) return true;
  const Slot* slot = slot_at(address);
  const bool found =
      slot != nullptr && overwrite(pc, slots_[slot - slots_.data()], address, size, reg);
  if (holds(frames_.back().unsaved, reg)) save(pc, address, size, reg);
  return found;
}

[[gnu::always_inline]] inline void Monitor::save(Value pc, Value address, unsigned size,
                                                 Register reg) {
  if (size != rules_.word_bytes) return;
  Frame& frame = frames_.back();
  const Value value = registers_[reg].value;
  // The word at entry_sp counts, for programs whose stack pointer points at the first free word.
  if (address > frame.entry_sp || address + kRedZone < sp_) return;
  if (reg == rules_.link && value != frame.return_address) return;
  const auto index = static_cast<std::uint32_t>(slots_.size());
  const auto owner = static_cast<std::uint32_t>(frames_.size() - 1);
  slots_.push_back({address, value, pc, kNowhere, owner, static_cast<std::uint8_t>(reg)});
  slot_index_[index_of(address)] = index;
  frame.unsaved &= ~only(reg);
}

void Monitor::call(Value pc, Value target, Value return_address) {
  if (depth_ == 0 || depth_ >= counts_.max_depth || is_full(frames_)) [[unlikely]]
    return call_carefully(pc, target, return_address);
  push_frame(pc, target, return_address);
}

[[gnu::noinline]] void Monitor::call_carefully(Value pc, Value target, Value return_address) {
  make_room_for_frame();
  push_frame(pc, target, return_address);
  counts_.max_depth = std::max(counts_.max_depth, depth_);
  if (depth_ == 1) {
    base_ = sp_;
    completing_frames_ = 0;
    set_alarm();
  }
}

[[gnu::always_inline]] inline void Monitor::push_frame(Value pc, Value target,
                                                       Value return_address) {
  frames_.push_back({.called = target,
                     .entry = target,
                     .call_pc = pc,
                     .return_address = return_address,
                     .entry_sp = sp_,
                     .first_slot = static_cast<std::uint32_t>(slots_.size()),
                     .first_change = static_cast<std::uint32_t>(changes_.size()),
                     .unwritten = rules_.kept_by_calls,
                     .unsaved = rules_.kept_by_calls | only(rules_.link),
                     .flags = 0});
  Frame& caller = frames_.end()[-2];
  RegisterState& link_register = registers_[rules_.link];
  if (link_register.value == caller.return_address) caller.overwriting_call = pc;
  caller.inner_return = return_address;
  link_register.value = return_address;
  link_register.writer = pc;
  ++counts_.calls;
  ++depth_;
}

[[gnu::flatten]] bool Monitor::return_to(Value pc, Value target) {
  const Frame& frame = frames_.back();
  if (target != frame.return_address || sp_ != frame.entry_sp || frame.flags != 0) [[unlikely]]
    return return_unusually(pc, target);
  for (const Change& change : changes()) {
    if (registers_[change.reg].value != change.before) [[unlikely]]
      return return_unusually(pc, target);
  }
  ++counts_.returns;
  pop_frame();
  if (--depth_ == 0) [[unlikely]]
    set_alarm();
  return false;
}

void Monitor::pop_frame() {
  const Frame& frame = frames_.back();
  slots_.erase(slots_.begin() + frame.first_slot, slots_.end());
  changes_.erase(changes_.begin() + frame.first_change, changes_.end());
  frames_.pop_back();
}

bool Monitor::jump(Value pc, const Jump& jump) {
  const Frame& frame = frames_.back();
  const bool links_elsewhere =
      jump.to_subroutine && link_is_constant() && !links_to(frame.return_address);
  if (links_to(jump.next) || links_elsewhere) {  // a call made by hand
    call(pc, jump.target, link().value);
    return false;
  }
  if (frame.is(Frame::kEntryCode | Frame::kHandler)) return false;
  if (jump.indirect && !jump.to_subroutine && frame.is(Frame::kStackSet) && sp_ >= frame.entry_sp) {
    counts_.returns += jump.target == frame.return_address;
    unwind_to_stack_pointer();  // a non-local goto
    return false;
  }
  if (jump.indirect && jump.target == frame.return_address) {
    // In a recursion, a jump table may also lead to the instruction after the call.
    const bool recursive = frames_[frames_.size() - 2].entry == frame.entry;
    if (sp_ == frame.entry_sp || !recursive) return return_to(pc, jump.target);
  }
  if (jump.to_subroutine) return tail_call(pc, jump.target);
  return false;
}

bool Monitor::tail_call(Value pc, Value target) {
  Frame& frame = frames_.back();
  ++counts_.tail_calls;
  const bool found = trespass_ != kNowhere && blame_tail_call(pc, target);
  frame.entry = target;
  // It is no fault yet: the target may be a shared tail that frees the frame.
  const Value pushed = bytes_pushed_by_call(frame, slots_, rules_);
  if (sp_ + pushed < frame.entry_sp) {
    if (frame.leaking_jump == kNowhere) frame.leaking_jump = pc;
    return found;
  }
  frame.leaking_jump = kNowhere;

  // If all was put back, the target starts afresh, and may save registers in slots of its own.
  const auto is_undone = [&](const Change& c) { return registers_[c.reg].value == c.before; };
  if (frame.flags == 0 && (pushed != 0 || links_to(frame.return_address)) &&
      std::ranges::all_of(changes(), is_undone)) {
    slots_.resize(frame.first_slot + (pushed != 0 ? 1 : 0));
    changes_.resize(frame.first_change);
    frame.unwritten = rules_.kept_by_calls;
    frame.unsaved = rules_.kept_by_calls | (pushed != 0 ? 0 : only(rules_.link));
  }
  return found;
}

}  // namespace n2sim::calls
