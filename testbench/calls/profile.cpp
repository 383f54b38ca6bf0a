#include "testbench/calls/profile.h"

#include <algorithm>

namespace n2sim::calls {

Profile::Profile(const Monitor& monitor) : sp_(monitor.stack_pointer()) {
  open(monitor, std::nullopt);
}

void Profile::step(const Monitor& monitor, const Step& step) {
  charge(monitor, step);
  const std::uint64_t level = monitor.level();
  if (level > level_) {
    if (!monitor.frame().is(Frame::kHandler)) subroutines_[open_.back().subroutine].leaf = false;
    if (open_.size() == Monitor::kMaxFrames) close();  // memory stays bounded
    open(monitor, std::nullopt);
  } else if (monitor.counts().tail_calls != tail_calls_) {
    const Activation tail_caller = open_.back();
    if (open_.size() > 1) close();
    open(monitor, tail_caller);
  }
  while (open_.back().level > level) close();
  level_ = level;
  tail_calls_ = monitor.counts().tail_calls;
  sp_ = monitor.stack_pointer();
}

// The prologue allocates, saves and sets the frame pointer; the epilogue restores and frees.
void Profile::charge(const Monitor& monitor, const Step& step) {
  const Time spent = step.end - std::exchange(now_, step.end);
  Subroutine& subroutine = subroutines_[open_.back().subroutine];
  subroutine.own += spent;
  nodes_[open_.back().node].own += spent;

  const Frame& frame = monitor.frame();
  const Value sp = monitor.stack_pointer();
  if (step.access != Step::Access::none) {
    if (!monitor.is_on_stack(step.address)) return;
    const Slot* slot = monitor.slot_at(step.address);
    if (step.access == Step::Access::store) {
      ++subroutine.stack_stores;
      if (slot != nullptr && slot->saver == step.pc) subroutine.prologue += spent;
    } else {
      ++subroutine.stack_loads;
      if (slot != nullptr && slot->reg == step.reg) subroutine.epilogue += spent;
    }
  } else if (step.reg == monitor.rules().frame_pointer) {
    if (monitor.is_on_stack(step.value)) subroutine.prologue += spent;
  } else if (step.reg == monitor.rules().stack_pointer && !monitor.has_just_set_stack()) {
    (sp < sp_ ? subroutine.prologue : subroutine.epilogue) += spent;
    const Value start = std::min(frame.entry_sp, monitor.stack_top());
    if (sp < start) subroutine.stack_bytes = std::max(subroutine.stack_bytes, start - sp);
  }
}

void Profile::open(const Monitor& monitor, std::optional<Activation> tail_caller) {
  const Frame& frame = monitor.frame();
  const auto [found, is_new] = subroutine_index_.try_emplace(frame.entry, subroutines_.size());
  if (is_new) subroutines_.push_back({.entry = frame.entry, .handler = frame.is(Frame::kHandler)});
  const std::size_t index = found->second;
  Subroutine& subroutine = subroutines_[index];
  if (!open_.empty()) ++(tail_caller ? subroutine.tail_calls : subroutine.calls);
  if (subroutine.open++ == 0) subroutine.opened = now_;

  open_.push_back({index, node_for(index, tail_caller), spans_.size(), monitor.level()});
  if (spans_.size() < kMaxSpans) {
    spans_.push_back({index, now_, now_});
  } else {
    ++spans_left_out_;
  }
}

std::size_t Profile::node_for(std::size_t subroutine,
                              const std::optional<Activation>& tail_caller) {
  if (nodes_.empty()) {
    nodes_.emplace_back();
    return 0;
  }
  const std::size_t parent = open_.back().node;
  const bool loops = tail_caller && tail_caller->subroutine == subroutine;
  for (std::size_t i = loops ? tail_caller->node : parent; i != 0; i = nodes_[i].parent) {
    if (nodes_[i].subroutine != subroutine) continue;
    ++nodes_[i].calls;
    ++nodes_[i].recursive_calls;
    return i;
  }
  const Value by = tail_caller ? subroutines_[tail_caller->subroutine].entry : kNowhere;
  auto found = node_index_.find({parent, subroutine, by});
  if (found == node_index_.end()) {
    if (nodes_.size() == kMaxNodes || nodes_[parent].depth == kMaxTreeDepth) {
      tree_is_cut_ = true;
      return parent;
    }
    found = node_index_.emplace(std::tuple(parent, subroutine, by), nodes_.size()).first;
    nodes_[parent].children.push_back(nodes_.size());
    nodes_.push_back({subroutine, parent, nodes_[parent].depth + 1, by});
  }
  ++nodes_[found->second].calls;
  return found->second;
}

void Profile::close() {
  const Activation& activation = open_.back();
  Subroutine& subroutine = subroutines_[activation.subroutine];
  if (--subroutine.open == 0) subroutine.total += now_ - subroutine.opened;
  if (activation.span < spans_.size()) spans_[activation.span].end = now_;
  open_.pop_back();
}

void Profile::finish(Time end) {
  const Time rest = end - std::exchange(now_, end);
  subroutines_[open_.back().subroutine].own += rest;
  nodes_[open_.back().node].own += rest;
  while (!open_.empty()) close();
  for (std::size_t i = nodes_.size(); i-- > 0;) {  // children come after their parent
    nodes_[i].total += nodes_[i].own;
    if (i != 0) nodes_[nodes_[i].parent].total += nodes_[i].total;
  }
}

}  // namespace n2sim::calls
