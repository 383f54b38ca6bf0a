// What went wrong, when a return does not give the caller back what it is owed.
#include <fmt/format.h>

#include <algorithm>

#include "testbench/calls/monitor.h"
#include "testbench/calls/pushed_link.h"

namespace n2sim::calls {

const Slot* Monitor::slot_of(Register reg) const {
  const auto own = std::span(slots_).subspan(frame().first_slot);
  const auto found = std::ranges::find(own, reg, &Slot::reg);
  return found == own.end() ? nullptr : &*found;
}

// Of a return to the right address.
void Monitor::check_return(Value pc) {
  const Frame& top = frame();
  Frame& caller = frames_[frames_.size() - 2];
  if (sp_ != top.entry_sp) {
    const bool leaked = top.leaking_jump != kNowhere && sp_ < top.entry_sp;
    const auto cause = leaked ? std::pair(FindingKind::tail_call_frame_leak, top.leaking_jump)
                              : std::pair(FindingKind::stack_unbalanced, pc);
    if (!top.is(Frame::kExcused)) {
      if (!rules_.checks.has(cause.first)) return;
      if (is_news(cause.first, cause.second)) report(leaked ? leak() : imbalance(pc), pc);
      excuse_ = cause;
    }
    caller.flags |= Frame::kExcused;
    if (leaked || top.is(Frame::kExcused)) return;
  }
  check_registers(pc);
}

void Monitor::check_registers(Value pc) {
  constexpr FindingKind kKind = FindingKind::register_not_restored;
  std::vector<std::string_view> names;
  std::vector<Remark> remarks;
  for (const Change& change : changes()) {
    const RegisterState& now = registers_[change.reg];
    if (now.value == change.before) continue;
    // With the stack out of balance, it is no news that a restore missed its slot.
    if (sp_ != frame().entry_sp && now.was_loaded()) continue;
    std::pair cause(kKind, pc);
    const Slot* slot = slot_of(change.reg);
    if (slot != nullptr && slot->value == now.value) continue;  // it undid a callee's change
    if (slot != nullptr && slot->overwritten_by_callee) {
      cause = {FindingKind::caller_frame_overwritten, slot->overwriter};
      if (is_news(cause.first, cause.second)) report(overwritten(*slot), pc);
    } else if (rules_.checks.has(kKind) && !blamed_writers_.contains(now.writer) &&
               !reported_.contains(cause)) {
      blamed_writers_.insert(now.writer);
      names.push_back(name(change.reg));
      explain_change(change, remarks);
    }
    if (change.reg == rules_.frame_pointer && rules_.checks.has(cause.first)) {
      excuse_ = cause;
      frames_[frames_.size() - 2].flags |= Frame::kExcused;
    }
  }
  if (names.empty()) return;
  remarks.insert(remarks.begin(),
                 {pc, fmt::format("{} returns with {} changed, which its caller may rely on",
                                  subroutine(frame()), fmt::join(names, ", "))});
  remarks.push_back({kNowhere,
                     "save a register on entry and restore it from the same slot before the "
                     "return; if it is a result, name it with --result-registers"});
  report({kKind, pc, std::move(remarks)}, pc);
}

void Monitor::explain_change(const Change& change, std::vector<Remark>& remarks) const {
  const RegisterState& now = registers_[change.reg];
  const std::string_view reg = name(change.reg);
  const Slot* slot = slot_of(change.reg);
  const std::string values = fmt::format("{} on entry, {} now", hex(change.before), hex(now.value));
  if (slot == nullptr) {
    remarks.push_back({change.pc, fmt::format("this changed {}, which was not saved on the stack "
                                              "({})",
                                              reg, values)});
  } else if (slot->overwriter != kNowhere) {
    remarks.push_back({slot->overwriter, fmt::format("this store overwrote the saved {} at {} ({})",
                                                     reg, hex(slot->address), values)});
  } else if (now.was_loaded() && is_on_stack(now.loaded_from)) {
    remarks.push_back(explain_load(change.reg));
  } else {
    remarks.push_back({now.writer, fmt::format("this changed {}, which is saved ({}) but not "
                                               "restored afterwards ({})",
                                               reg, machine_->line(slot->saver), values)});
  }
}

// Of a register that was last written by a load from the wrong place.
Remark Monitor::explain_load(Register reg) const {
  const RegisterState& now = registers_[reg];
  std::string text = fmt::format("this loaded {} from {}", name(reg), hex(now.loaded_from));
  if (const Slot* other = slot_at(now.loaded_from); other != nullptr && other->reg != reg) {
    text += fmt::format(", the slot of {}", name(other->reg));
  }
  if (const Slot* own = slot_of(reg); own == nullptr) {
    text += fmt::format(", but what {} held on entry is not on the stack", name(reg));
  } else if (own->address != now.loaded_from) {
    text += fmt::format(", but {} was saved at {} ({})", name(reg), hex(own->address),
                        machine_->line(own->saver));
  } else {
    text += ", a slot that had been popped and was free to be overwritten";
  }
  return {now.writer, std::move(text)};
}

Problem Monitor::plain_return_from_handler(Value pc) const {
  return {.kind = FindingKind::lost_return_address,
          .pc = pc,
          .remarks = {{pc, fmt::format("the handler returns through {}, which is the return "
                                       "address of the code that it interrupted",
                                       name(rules_.link))},
                      {frame().call_pc, "the handler was entered from here"},
                      {kNowhere, "end a handler with the return from an exception (eret)"}},
          .stops = true};
}

Problem Monitor::imbalance(Value pc) const {
  const Frame& top = frame();
  const bool low = sp_ < top.entry_sp;
  const Value pushed = bytes_pushed_by_call(top, slots_, rules_);
  const std::string_view sp = name(rules_.stack_pointer);
  return {
      FindingKind::stack_unbalanced,
      pc,
      {{pc, fmt::format("{} returns with {} {} bytes {} than at its call: it {}", subroutine(top),
                        sp, low ? top.entry_sp - sp_ : sp_ - top.entry_sp, low ? "lower" : "higher",
                        low ? "frees less than it allocates" : "frees more than it allocates")},
       {stack_mover_, fmt::format("this left {} at {}; it was {} on entry", sp, hex(sp_ - pushed),
                                  hex(top.entry_sp - pushed))},
       {kNowhere, fmt::format("on every path to the return, add back to {} exactly what was "
                              "subtracted",
                              sp)}}};
}

Problem Monitor::wrong_return(Value pc, Value target) const {
  const Frame& top = frame();
  const Slot* slot = slot_of(rules_.link);
  const bool stale = target == top.inner_return && (slot == nullptr || !link().was_loaded() ||
                                                    link().loaded_from < slot->address);
  const bool off_balance = sp_ != top.entry_sp && top.entry_sp != kNowhere;
  Problem problem;
  if (slot != nullptr && slot->overwriter != kNowhere) {
    problem = overwritten(*slot);
  } else if (top.leaking_jump != kNowhere && sp_ < top.entry_sp) {
    problem = leak();
  } else if (top.is(Frame::kExcused) && (slot != nullptr || top.overwriting_call == kNowhere)) {
    problem = {excuse_.first, excuse_.second};
  } else if (off_balance && !stale && link().was_loaded() && slot != nullptr) {
    problem = imbalance(pc);
    problem.remarks.insert(problem.remarks.end() - 1, explain_load(rules_.link));
  } else {
    return lost_return(pc, target);
  }
  problem.sequel = {pc,
                    fmt::format("as a result, {} returns to {} instead of {}", subroutine(top),
                                machine_->symbol(target), machine_->symbol(top.return_address))};
  return problem;
}

Problem Monitor::lost_return(Value pc, Value target) const {
  const Frame& top = frame();
  const std::string_view reg = name(rules_.link);
  const bool into_itself = target == top.inner_return;
  const Slot* slot = slot_of(rules_.link);
  const std::string held = top.is(Frame::kEntryCode)
                               ? "the address that ends the program"
                               : fmt::format("{} (in {}, {})", hex(top.return_address),
                                             subroutine(frames_[frames_.size() - 2]),
                                             machine_->line(top.return_address));
  std::vector<Remark> remarks{
      {pc, fmt::format("{} returns {}: its return address was lost", subroutine(top),
                       into_itself && top.entry == top.called ? "into itself"
                                                              : "to " + machine_->symbol(target))}};
  const bool by_call = top.overwriting_call != kNowhere && (into_itself || slot == nullptr);
  if (by_call) {
    remarks.push_back(
        {top.overwriting_call, fmt::format("this call overwrote {}, which held {}", reg, held)});
  }
  if (!into_itself && link().writer != kNowhere) {
    remarks.push_back(link().was_loaded()
                          ? explain_load(rules_.link)
                          : Remark{link().writer, fmt::format("this wrote {} to {}, in place of {}",
                                                              hex(target), reg, held)});
  }
  if (slot != nullptr) {
    remarks.push_back({slot->saver, fmt::format("{} is saved here: restore it from this slot after "
                                                "the last call, before the return",
                                                reg)});
  } else {
    remarks.push_back({kNowhere, fmt::format("save {} before {} ({}) and restore it before ret",
                                             reg, by_call ? "the call" : "it is changed",
                                             machine_->how_to_push(rules_.link))});
  }
  if (top.is(Frame::kEntryCode)) {
    remarks.push_back({kNowhere,
                       "no call is open here: if the program ran on into a subroutine, "
                       "end it before that"});
  }
  return {FindingKind::lost_return_address, pc, std::move(remarks)};
}

void Monitor::check_handler(Value pc, const Interruption& interruption) {
  constexpr FindingKind kKind = FindingKind::handler_clobbered_register;
  if (!rules_.checks.has(kKind)) return;
  const bool known = reported_.contains({kKind, pc});
  std::vector<std::string_view> names;
  std::vector<Remark> remarks;
  for (Register reg = 0; reg < kRegisters; ++reg) {
    const bool is_sp = reg == rules_.stack_pointer;
    const Value before = is_sp ? frame().entry_sp : interruption.registers.at(reg).value;
    const RegisterState now = is_sp ? RegisterState{sp_, stack_mover_} : registers_.at(reg);
    if (!holds(rules_.kept_by_interrupts, reg) || now.value == before) continue;
    if (is_sp || reg == rules_.link || reg == rules_.frame_pointer) {
      excuse_ = {kKind, pc};
      frames_[frames_.size() - 2].flags |= Frame::kExcused;
    }
    if (known) continue;
    blamed_writers_.insert(now.writer);
    names.push_back(name(reg));
    remarks.push_back({now.writer, fmt::format("this left {} in {}, which held {}", hex(now.value),
                                               name(reg), hex(before))});
  }
  if (names.empty()) return;
  remarks.insert(remarks.begin(),
                 {pc, fmt::format("the handler returns with {} changed, behind the back of the "
                                  "code that it interrupted",
                                  fmt::join(names, ", "))});
  remarks.push_back({kNowhere,
                     "save and restore each register that the handler or its subroutines write; if "
                     "one is shared on purpose, name it with --result-registers"});
  report({kKind, pc, std::move(remarks)}, pc);
}

}  // namespace n2sim::calls
