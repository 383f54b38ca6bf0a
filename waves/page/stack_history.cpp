#include "waves/page/stack_history.h"

#include <fmt/core.h>

#include <algorithm>

#include "waves/page/code_table.h"

namespace n2sim::page {
namespace {

using calls::Frame;

// Innermost first, as far out as the monitor remembers them: what a copy meets as it returns.
std::vector<Frame> open_frames(calls::Monitor monitor) {
  std::vector<Frame> frames{monitor.frame()};
  while (!frames.back().is(Frame::kEntryCode | Frame::kGap)) {
    const Frame& frame = frames.back();
    monitor.move_stack(frame.entry, frame.entry_sp, calls::StackSource::stack);
    if (frame.is(Frame::kHandler)) {
      monitor.leave_handler(frame.entry, frame.call_pc);
    } else {
      monitor.return_to(frame.entry, frame.return_address);
    }
    frames.push_back(monitor.frame());
  }
  return frames;
}

// By its line, if that is one that the page can show.
std::string place_of(const Program& program, Address address) {
  const Diagnostic place = diagnostic_at(program, address, Severity::note, {});
  if (place.source_line.empty()) return describe_address(program, address);
  if (place.file == program.files.front().path) return fmt::format("line {}", place.line);
  return fmt::format("{}:{}", base_name(place.file), place.line);
}

Number top_of(const Frame& frame) {
  return static_cast<Number>(std::min(frame.entry_sp, calls::Value{1} << 32));
}

}  // namespace

StackHistory::StackHistory(Archive& archive, const Program& program, const calls::Monitor& monitor,
                           const Memory& memory)
    : archive_(archive),
      program_(program),
      monitor_(monitor),
      memory_(memory),
      innermost_(archive.track("innermost")),
      stack_top_(archive.track("stack_top")),
      tail_calls_(monitor.counts().tail_calls) {
  const std::vector<Frame> frames = open_frames(monitor);
  for (std::size_t i = frames.size(); i-- > 0;) {
    open(frames[i], static_cast<Number>(monitor.level() - i), frames[i].called != frames[i].entry);
  }
  exposed_ = open_.size();
  first_needed_ = open_.back();
  expose(0);
}

void StackHistory::begin_cycle(Number time, std::optional<Address> writing) {
  time_ = time;
  if (writing_ && words_.contains(*writing_)) {
    State& state = change(*writing_);
    state.value = written_;
    state.stored = true;
  }
  writing_ = writing;
  if (writing) written_ = memory_.word(*writing);
}

bool StackHistory::retire(const Retirement& retired) {
  const bool moved = follow_frames();
  if (moved || retired.rd == Reg::sp) expose(sp_);
  if (const Address word = retired.address & ~Address{3}; retired.store && words_.contains(word)) {
    label(word, activations_[open_.back()].frame);
    change(word).stored = true;
  }
  if (retired.cause == Cause::breakpoint) {  // the host may have read a file into a buffer
    exposed_ = open_.size();
    expose(0);
  }
  return moved;
}

bool StackHistory::follow_frames() {
  const auto level = static_cast<Number>(monitor_.level());
  const bool tail_called = monitor_.counts().tail_calls != tail_calls_;
  tail_calls_ = monitor_.counts().tail_calls;
  if (level == activations_[open_.back()].level && !tail_called) return false;
  const Number kept = tail_called ? level - 1 : level;
  while (!open_.empty() && activations_[open_.back()].level > kept) close();
  if (open_.empty() || activations_[open_.back()].level < level) {
    open(monitor_.frame(), level, tail_called);
  }
  return true;
}

void StackHistory::open(const Frame& frame, Number level, bool tail_called) {
  const Number parent = open_.empty() ? kNone : open_.back();
  open_.push_back(static_cast<Number>(activations_.size()));
  const bool returns = !frame.is(Frame::kEntryCode | Frame::kHandler | Frame::kGap);
  const Number returns_to = returns ? archive_.text(line_of(frame.return_address)) : kNone;
  activations_.push_back({frame, level, parent, time_, kNone, returns_to, tail_called});
}

void StackHistory::close() {
  activations_[open_.back()].end = time_;
  open_.pop_back();
}

// Words below `fresh_below` have just been allocated, so their old labels mean nothing.
void StackHistory::expose(Number fresh_below) {
  sp_ = static_cast<Number>(monitor_.stack_pointer());
  const std::size_t innermost = open_.size() - 1;
  const std::size_t outermost = open_.size() - std::min<std::size_t>(open_.size(), kShownFrames);
  activations_[open_.back()].frame.entry_sp = monitor_.frame().entry_sp;
  expose_frame(innermost, fresh_below);
  for (std::size_t i = outermost; i < std::min(exposed_, innermost); ++i) expose_frame(i, 0);
  exposed_ = std::min(exposed_, outermost);
  first_needed_ = std::min(first_needed_, open_[outermost]);
  innermost_.set(time_, open_.back());
  stack_top_.set(time_, static_cast<Number>(monitor_.stack_top()));
}

void StackHistory::expose_frame(std::size_t index, Number fresh_below) {
  const Frame& frame = activations_[open_[index]].frame;
  const Number bottom =
      index + 1 == open_.size() ? sp_ : top_of(activations_[open_[index + 1]].frame);
  const Number low = bottom & ~Number{3};
  const Number high =
      std::min(top_of(frame), static_cast<Number>(monitor_.stack_top())) & ~Number{3};
  for (Number at = low; at < high; at += 4) {
    if (at == low + kEdgeBytes) at = std::max(at, high - kEdgeBytes);
    const auto address = static_cast<Address>(at);
    const bool fresh = at < fresh_below || !words_.contains(address);
    read(address);
    if (fresh) label(address, frame);
  }
}

// The state of a word from this cycle on.
StackHistory::State& StackHistory::change(Address address) {
  std::vector<State>& states = words_[address];
  if (states.empty() || states.back().time != time_) {
    states.push_back(states.empty() ? State{} : states.back());
    states.back().time = time_;
    states.back().stored = false;
  }
  return states.back();
}

void StackHistory::read(Address address) {
  const std::vector<State>& states = words_[address];
  const Number known = states.empty() ? kNone : states.back().value;
  const bool readable = address != writing_ && memory_.contains(address, 4);
  const Number value = readable ? Number{memory_.word(address)} : known;
  if (states.empty() || value != known) change(address).value = value;
}

void StackHistory::label(Address address, const Frame& frame) {
  const calls::Slot* slot = monitor_.slot_at(address);
  const bool damaged = slot != nullptr && slot->overwriter != calls::kNowhere;
  const auto saved_link = [&](calls::Value value) { return "saved ra: " + line_of(value); };
  const State now = words_[address].back();
  std::string text;
  if (slot != nullptr && (slot->live || damaged)) {
    const auto reg = static_cast<Reg>(slot->reg);
    text = reg == Reg::ra && !damaged
               ? saved_link(slot->value)
               : fmt::format("{} {}", damaged ? "overwritten" : "saved", name(reg));
  } else if (&frame != &activations_[open_.back()].frame &&
             std::cmp_equal(now.value, frame.return_address)) {
    text = saved_link(frame.return_address);  // the monitor finds only the nearest slots
  }
  const Number number = archive_.text(text);
  if (number == now.label) return;
  State& state = change(address);
  state.label = number;
  state.damaged = damaged;
}

const std::string& StackHistory::line_of(calls::Value address) {
  const auto [entry, added] = lines_.try_emplace(address);
  if (added) entry->second = place_of(program_, static_cast<Address>(address));
  return entry->second;
}

void StackHistory::write_frames(Number length) {
  const auto place = [&](calls::Value address) {
    return archive_.text(describe_address(program_, static_cast<Address>(address)));
  };
  for (const Activation& activation : std::span(activations_).subspan(first_needed_)) {
    const Frame& frame = activation.frame;
    const bool forgotten = frame.is(Frame::kGap);
    const char* kind = activation.tail_called ? "tail call" : "";
    archive_.add_row("frame",
                     {{"name", forgotten ? archive_.text("(forgotten)") : place(frame.entry)},
                      {"kind", archive_.text(frame.is(Frame::kHandler) ? "exception" : kind)},
                      {"returns_to", activation.returns_to},
                      {"level", activation.level},
                      {"parent", std::max(kNone, activation.parent - first_needed_)},
                      {"top", forgotten ? 0 : top_of(frame)},
                      {"start", activation.start},
                      {"end", activation.end == kNone ? length : activation.end}});
  }
}

void StackHistory::write(Number length) {
  archive_.add_row(
      "stack",
      {{"first_frame", first_needed_}, {"shown_frames", kShownFrames}, {"edge_bytes", kEdgeBytes}});
  write_frames(length);
  for (const auto& [address, states] : words_) {
    for (const State& state : states) {
      archive_.add_row("word", {{"address", address},
                                {"time", state.time},
                                {"value", state.value},
                                {"label", state.label},
                                {"damaged", state.damaged ? 1 : 0},
                                {"stored", state.stored ? 1 : 0}});
    }
  }
}

}  // namespace n2sim::page
