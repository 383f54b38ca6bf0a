#include "testbench/bench/nios2_calls.h"

#include <fmt/core.h>

#include <algorithm>

#include "sc_model/common/decode.h"
#include "testbench/bench/program_machine.h"

namespace n2sim {
namespace {

using calls::RegisterSet;
using calls::StackFloor;
using calls::Value;

constexpr RegisterSet bit(Reg reg) { return calls::only(number(reg)); }
constexpr RegisterSet range(unsigned first, unsigned last) { return (2U << last) - (1U << first); }

class Nios2 final : public ProgramMachine {
 public:
  explicit Nios2(const Setup& setup) : ProgramMachine(setup.program), board_(setup.board) {}

  std::string_view register_name(calls::Register reg) const override {
    return name(static_cast<Reg>(reg));
  }

  std::string symbol(Value address) const override {
    if (address == kExitAddress) return "the end of the program";
    return ProgramMachine::symbol(address);
  }

  std::string how_to_push(calls::Register reg) const override {
    return fmt::format("subi sp,sp,4 and stw {},0(sp)", register_name(reg));
  }

  StackFloor floor_under(Value stack_top) const override {
    const auto first = static_cast<Address>(stack_top - 1);
    const auto ram = std::ranges::find_if(board_->ram, [&](auto& r) { return r.contains(first); });
    if (ram == board_->ram.end()) return {};
    const auto& contents = program().contents;
    auto span = std::ranges::upper_bound(contents, first, {}, &ContentSpan::address);
    while (span != contents.begin() && ram->contains((--span)->address)) {
      if (span->content == Content::padding) continue;
      Address floor = span->address + span->size;
      // In another tool's file, an array with no type may pass for code.
      if (span->content == Content::code && program().start != Program::Start::file_header) {
        floor = std::min(floor, static_cast<Address>(stack_top));
      } else if (std::uint64_t{floor} + kSlack > stack_top) {
        floor = start_of_array(*span, first);
        // The array may be all of this span, and the stack is then free to use what lies below.
        if (floor == span->address && span->content == Content::data) continue;
      }
      return {floor,
              span->content == Content::code ? StackFloor::Below::code : StackFloor::Below::data};
    }
    return {ram->base};
  }

 private:
  const Board* board_;
};

calls::Rules rules_of(const Setup& setup) {
  constexpr RegisterSet kUsualResult = range(2, 2);
  const RegisterSet kept = setup.convention == Convention::save_all
                               ? range(2, 23) & ~setup.result_registers.value_or(kUsualResult)
                               : range(16, 23);
  const RegisterSet interrupted =
      range(1, 23) | bit(Reg::gp) | bit(Reg::sp) | bit(Reg::fp) | bit(Reg::ra);
  const RegisterSet named = setup.result_registers.value_or(0);
  return {.word_bytes = 4,
          .link = number(Reg::ra),
          .stack_pointer = number(Reg::sp),
          .frame_pointer = number(Reg::fp),
          .kept_by_calls = (kept | bit(Reg::fp)) & ~named,
          .kept_by_interrupts = interrupted & ~named,
          .stack_size = setup.stack_size,
          .checks = setup.active_checks()};
}

}  // namespace

bool falls_through(const Control& control) {
  if (control.action == Action::branch) return control.alu_op != AluOp::always;
  return control.action == Action::call || control.pc_source == PcSource::next;
}

// They are symbols typed as functions, the targets of calls, and code that nothing leads to but
// jmpi: that is how a subroutine looks if it is only ever tail-called.
void mark_subroutines(const Program& program, Memory& memory) {
  const auto mark = [&](Address address) {
    if (memory.contains(address)) memory.origin(address) |= kSubroutineStart;
  };
  for (const Symbol& symbol : program.symbols) {
    if (symbol.kind == Symbol::Kind::function) mark(symbol.value);
  }
  std::vector<Address> jumped_to;
  std::vector<Address> branched_to{program.entry};
  for (const ContentSpan& span : program.contents) {
    if (span.content != Content::code) continue;
    for (Word offset = -span.address % 4; offset + 4 <= span.size; offset += 4) {
      const Address pc = span.address + offset;
      const Word word = memory.word(pc);
      const Control& control = decode(word);
      if (control.pc_source == PcSource::branch) branched_to.push_back(branch_target(word, pc));
      // A word of zeros is `call 0`, and is taken for filling if the program starts there.
      if (control.pc_source != PcSource::absolute || (word == 0 && program.entry == 0)) continue;
      const Address target = absolute_target(word, pc);
      control.action == Action::call ? mark(target) : jumped_to.push_back(target);
    }
  }
  std::ranges::sort(branched_to);
  for (const Address target : jumped_to) {
    if (!memory.contains(target - 4) || std::ranges::binary_search(branched_to, target)) continue;
    const Control& before = decode(memory.word(target - 4));
    if (before.action == Action::breakpoint || !falls_through(before)) mark(target);
  }
}

calls::Monitor make_call_monitor(const Setup& setup, const RegisterValues& registers) {
  std::array<Value, calls::kRegisters> values{};
  std::ranges::copy(registers, values.begin());
  return {std::make_shared<const Nios2>(setup), rules_of(setup), setup.program->entry, values};
}

}  // namespace n2sim
