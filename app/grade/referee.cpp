#include "app/grade/referee.h"

#include <fmt/core.h>

#include <algorithm>

#include "testbench/bench/call_events.h"
#include "testbench/bench/describe.h"

namespace n2sim::grade {
namespace {

bool transfers_control(const Retirement& retired) {
  const Control& control = decode(retired.instruction);
  if (control.pc_source != PcSource::branch) return control.pc_source != PcSource::next;
  return control.alu_op == AluOp::always || retired.next_pc != retired.pc + 4;
}

Address end_of_subroutine(Memory& memory, Address start) {
  Address end = start + 4;
  while (memory.contains(end) &&
         (memory.origin(end) & (kLoadedCode | kSubroutineStart)) == kLoadedCode)
    end += 4;
  return end;
}

}  // namespace

bool Referee::is_needed(const Case& test) {
  return !test.harness.empty() || !test.expect.calls.empty() ||
         test.min.contains(Measure::interrupts) || test.max.contains(Measure::interrupts);
}

Referee::Referee(const Stage& stage, World& world) : stage_(stage), world_(world) {
  for (const auto& [name, count] : stage.test().expect.calls) {
    const Address start = stage.address_of(name);
    entries_[start].end = end_of_subroutine(world.memory, start);
  }
  for (const Symbol& symbol : stage.linked().harness_symbols) {
    if (symbol.global && symbol.kind != Symbol::Kind::constant) doors_.insert(symbol.value);
  }
  for (const Section& section : stage.linked().harness_sections) {
    if (section.writable) continue;
    // A word that is shared with the submission's last bytes is left out.
    for (Address at = section.address + -section.address % 4;
         at + 4 <= section.address + section.size; at += 4) {
      private_words_[at] = world.memory.word(at);
    }
  }
}

void Referee::on_cycle(const CycleView& view) {
  if (!view.model || !view.model->retirement.valid) return;
  Retirement retired = view.model->retirement;
  if (retired.cause == Cause::interrupt) ++interrupts_;
  if (retired.cause == Cause::none && !entries_.empty()) count_entry(retired);
  if (foul_ || stage_.linked().harness_sections.empty()) return;

  if (retired.cause == Cause::breakpoint) last_break_ = retired.pc;
  if (retired.pc == kBreakAddress) {  // the end of a semihosted request, which then just goes on
    retired = {.valid = true,
               .pc = last_break_,
               .instruction = instruction_named("add")->bits,
               .next_pc = retired.next_pc};
    check_private_words(last_break_);
  }
  stage_.is_labs(retired.pc) ? follow_harness(retired) : follow_submission(retired);
}

void Referee::count_entry(const Retirement& retired) {
  const auto entry = entries_.find(retired.next_pc);
  if (entry == entries_.end() || !transfers_control(retired)) return;
  const Action action = decode(retired.instruction).action;
  Entries& entries = entry->second;
  if (action == Action::branch) {
    if (stage_.is_labs(retired.pc) && stage_.is_labs(retired.next_pc)) return;  // its own loop
    const bool from_within = retired.pc >= retired.next_pc && retired.pc < entries.end;
    ++(from_within && entries.count != 0 ? entries.repeats : entries.count);
  } else if (action == Action::call || action == Action::jump) {
    ++entries.count;
  }
}

bool Referee::comes_back(Address target) {
  if (const auto point = resume_points_.find(target); point != resume_points_.end()) {
    resume_points_.erase(point);
    return true;
  }
  if (calls_.empty() || calls_.back().return_address != target) return false;
  calls_.pop_back();
  return true;
}

void Referee::follow_harness(const Retirement& retired) {
  if (retired.cause != Cause::none) {
    if (retired.cause == Cause::breakpoint) return;
    resume_points_.insert(retired.cause == Cause::interrupt ? retired.pc : retired.pc + 4);
    return;
  }
  if (retired.store) {
    const auto word = private_words_.find(retired.address & ~3U);
    if (word != private_words_.end()) word->second = world_.memory.word(word->first);
  }
  const Control& control = decode(retired.instruction);
  if (control.pc_source == PcSource::next) return;
  const bool stays = stage_.is_labs(retired.next_pc);
  if (control.action == Action::call) {
    calls_.push_back({retired.pc + 4, !stays});
  } else if (stays && control.pc_source == PcSource::reg) {
    if (!comes_back(retired.next_pc) && control.action == Action::ret) {
      call_foul(retired.pc, "the lab's code was made to return to somewhere that did not call it");
    }
  } else if (!stays && !calls_.empty() && control.action != Action::ret &&
             !leaves_handler(control, retired.instruction)) {
    calls_.back().reached_submission = true;
  }
}

void Referee::follow_submission(const Retirement& retired) {
  if (retired.cause != Cause::none) return;
  if (retired.store) {
    const Section* section = stage_.linked().harness_section_at(retired.address);
    if (section != nullptr && !section->writable) {
      call_foul(retired.pc, fmt::format("this writes to {}, which is the lab's own",
                                        describe_address(stage_.program(), retired.address)));
    }
  }
  if (stage_.is_labs(retired.next_pc)) check_entry(retired);
}

void Referee::check_entry(const Retirement& retired) {
  const Control& control = decode(retired.instruction);
  const Address target = retired.next_pc;
  if (!transfers_control(retired)) {
    return call_foul(
        retired.pc,
        "the program runs past its last instruction, into the lab's code: is a ret missing?");
  }
  if (control.action != Action::call && control.pc_source == PcSource::reg && comes_back(target))
    return;
  if (leaves_handler(control, retired.instruction) && resume_points_.contains(target - 4)) {
    call_foul(retired.pc,
              "this skips the instruction that was interrupted: first do subi ea, ea, 4");
  } else if (!doors_.contains(target)) {
    call_foul(retired.pc, fmt::format("this goes to {}, in the middle of the lab's code",
                                      describe_address(stage_.program(), target)));
  }
}

// Semihosting writes to memory with no store.
void Referee::check_private_words(Address pc) {
  for (auto& [address, word] : private_words_) {
    const Word now = world_.memory.word(address);
    if (std::exchange(word, now) != now && !stage_.is_labs(pc)) {
      return call_foul(pc, "this request writes to the lab's own memory");
    }
  }
}

bool Referee::harness_waits() const {
  const bool ends_in_own_handler = stage_.is_labs(world_.setup.board->exception_vector);
  return std::ranges::any_of(calls_, &Call::reached_submission) ||
         (!resume_points_.empty() && !ends_in_own_handler);
}

void Referee::call_foul(Address pc, std::string message) {
  if (!foul_) foul_ = message_at(stage_.program(), pc, Severity::error, std::move(message));
}

}  // namespace n2sim::grade
