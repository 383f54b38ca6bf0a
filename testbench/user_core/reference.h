// What each instruction should do, by the model's own instruction logic, for a core that leads.
// An instruction is planned when the core turns to it, and committed once the core has done it.
#pragma once

#include <unordered_map>

#include "sc_model/common/control_registers.h"
#include "sc_model/common/register_file.h"
#include "testbench/bench/setup.h"

namespace n2sim::user_core {

struct Step {
  Retirement retired;
  Word a = 0;  // the values of registers A and B
  Word b = 0;
  // Such a register has the value that our own cores would start with, so that calls can still be
  // followed. But nothing that comes of it is compared.
  bool a_unknown = false;
  bool b_unknown = false;
  bool result_unknown = false;
  bool prompt = false;  // all before it had been checked when it was fetched
  Cycle cycle = 0;      // in which it was fetched, or on a retirement port retired

  const Control* decoded = &decode(0);

  const Control& control() const { return *decoded; }
  bool operands_unknown() const { return a_unknown || b_unknown; }
  // The way that a conditional branch does not go.
  Address other_way() const {
    const Address target = branch_target(retired.instruction, retired.pc);
    return retired.next_pc == target ? retired.pc + 4 : target;
  }
  bool is_conditional() const {
    return control().action == Action::branch && control().alu_op != AluOp::always;
  }
  bool wrongly_taken_to(Address address, Address mask) const {
    return is_conditional() && retired.next_pc == retired.pc + 4 && address == (other_way() & mask);
  }
};

class Reference {
 public:
  static constexpr std::uint64_t kHistory = 256;

  Reference(const Straps& straps, const RegisterValues& start, bool zeroed, Variant variant)
      : straps_(straps), variant_(variant), unknown_(zeroed ? 0 : ~Word{1}) {
    for (unsigned i = 1; !zeroed && i < kRegisterCount; ++i) {
      registers_.write(static_cast<Reg>(i), start.at(i));
    }
  }

  Address pc() const { return pc_; }
  const RegisterFile& registers() const { return registers_; }
  const ControlRegisters& control() const { return control_; }
  bool is_unknown(Reg reg) const { return (unknown_ >> number(reg) & 1) != 0; }

  // Steps are numbered from 0. That of number count() is the one planned last.
  std::uint64_t count() const { return count_; }
  std::uint64_t oldest() const { return count_ - std::min(count_, kHistory - 1); }
  const Step& step(std::uint64_t number) const { return steps_[number % kHistory]; }
  Step& planned() { return steps_[count_ % kHistory]; }
  // Of the instruction that wrote it last, however long ago.
  std::optional<Address> writer_of(Reg reg) const { return writers_.at(number(reg)); }

  [[gnu::always_inline]] Step& plan(Word word, Cycle cycle) {
    const Control& control = decode(word);
    Step& step = planned();
    step.decoded = &control;
    step.cycle = cycle;
    step.a = registers_.read(register_a(word));
    step.b = registers_.read(register_b(word));
    step.a_unknown = control.reads_a && is_unknown(register_a(word));
    step.b_unknown = control.reads_b && is_unknown(register_b(word));
    step.result_unknown = step.operands_unknown() && !control.links && !control.accesses_memory();

    const Resolution resolution = variant_ == Variant::full
                                      ? resolve<Variant::full>(control, word, pc_, step.a, step.b)
                                      : resolve_as_economy(step, word);
    step.retired = {.valid = true,
                    .rd = control.destination(word),
                    .load = control.action == Action::load,
                    .store = control.action == Action::store,
                    .pc = pc_,
                    .instruction = word,
                    .next_pc = resolution.next_pc,
                    .rd_value = control.links ? pc_ + 4 : resolution.result,
                    .address = resolution.result,
                    .store_data = step.b};
    if (resolution.cause != Cause::none) [[unlikely]] {
      const bool by_chance = step.operands_unknown() &&
                             resolution.cause >= Cause::misaligned_data &&
                             resolution.cause <= Cause::division_error;
      by_chance ? void(step.retired.next_pc = pc_ + 4) : raise(step, resolution.cause);
    }
    return step;
  }

  // Makes it an instruction that has no effect but to enter the handler.
  void raise(Step& step, Cause cause) const {
    Retirement& retired = step.retired;
    retired.cause = cause;
    retired.load = retired.store = step.result_unknown = false;
    retired.rd = link_register_of(cause);
    retired.rd_value = retired.pc + 4;
    retired.next_pc = vector_of(cause, straps_);
  }

  // After a branch that had to be guessed, and that the core took the other way.
  void redirect(Address pc) { pc_ = pc; }

  // `address` is that of the word on the bus.
  void load(Step& step, Address address, Word readdata) const {
    if (!unknown_words_.empty()) [[unlikely]] {
      const auto found = unknown_words_.find(address);
      step.result_unknown = found != unknown_words_.end();
      if (step.result_unknown) readdata = found->second;
    }
    step.retired.rd_value = loaded_value(step.control().access, step.retired.address, readdata);
  }

  void store(const Step& step, Address address) {
    if (step.b_unknown) [[unlikely]] {
      unknown_words_[address] = step.b;
    } else if (!unknown_words_.empty() && step.control().access == Access::word) [[unlikely]] {
      unknown_words_.erase(address);
    }
  }

  // `step` is planned().
  [[gnu::always_inline]] void commit(const Step& step) {
    const Retirement& retired = step.retired;
    if (retired.cause == Cause::none) [[likely]] {
      control_.commit(step.control().action, retired.instruction, step.a);
    } else if (variant_ == Variant::full) {
      control_.enter<Variant::full>(retired.cause, retired.address);
    } else {
      control_.enter<Variant::economy>(retired.cause, retired.address);
    }
    const unsigned rd = number(retired.rd);
    registers_.write(retired.rd, retired.rd_value);
    unknown_ = ((unknown_ & ~(Word{1} << rd)) | Word{step.result_unknown} << rd) & ~Word{1};
    writers_[rd] = retired.pc;
    pc_ = retired.next_pc;
    ++count_;
  }

 private:
  [[gnu::noinline]] Resolution resolve_as_economy(const Step& step, Word word) const {
    return resolve<Variant::economy>(decode(word), word, pc_, step.a, step.b);
  }

  Straps straps_;
  Variant variant_;
  Address pc_ = 0;
  Word unknown_;  // a bit for each register
  std::uint64_t count_ = 0;
  RegisterFile registers_;
  ControlRegisters control_;
  std::array<std::optional<Address>, kRegisterCount> writers_;
  std::unordered_map<Address, Word> unknown_words_;  // of memory, with what stands in for each
  std::array<Step, kHistory> steps_;
};

}  // namespace n2sim::user_core
