// All that n2sim-calls knows of a machine. Unicorn runs the instructions; a description only says
// what each means to a call.
#pragma once

#include <unicorn/unicorn.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "testbench/calls/monitor.h"

namespace n2sim::machines {

using calls::kNowhere;
using calls::only;
using calls::Register;
using calls::RegisterSet;
using calls::StackSource;
using calls::Value;
using Bytes = std::span<const std::uint8_t>;

inline constexpr std::size_t kLookAhead = 32;

// No machine has to keep register 0, so it stands for any that the monitor does not watch.
inline constexpr Register kUnwatched = 0;

enum class Flow : std::uint8_t { next, padding, call, ret, jump, system_call, unsupported };

constexpr bool transfers_control(Flow flow) {
  return flow == Flow::call || flow == Flow::ret || flow == Flow::jump;
}

// What the processor insists is a multiple of 16, though Unicorn does not.
enum class Aligned : std::uint8_t { nothing, stack_pointer, address };

struct Instruction {
  Value target = kNowhere;    // of a call or a jump, if the instruction holds it
  RegisterSet may_write = 0;  // too many does no harm: their values are compared
  std::array<Register, 2> data{kUnwatched, kUnwatched};  // what its loads fill or its stores save
  Register through = kUnwatched;  // what holds the target of a jump with a delay slot
  unsigned size = 4;
  Flow flow = Flow::next;
  StackSource source = StackSource::elsewhere;  // of its result
  Aligned aligned = Aligned::nothing;
  bool conditional = false;
  bool leaves = false;   // a jump through a register that the ABI sets aside for tail calls
  bool repeats = false;  // it is run again until a count is used up
  bool pops = false;     // into a register, on a machine whose call pushes
};

struct SystemCalls {
  Register number = 0;
  std::array<Register, 3> arguments{};
  Register result = 0;
  std::optional<Register> error_flag;  // with none, an error is a negative result
  std::optional<Register> gets_next_pc;
  std::optional<std::pair<Register, int>> gets_flags;  // and Unicorn's number for them
  Value write = 0;
  Value exit = 0;
  Value exit_group = 0;
};

struct ExceptionName {
  unsigned number = 0;  // Unicorn's
  std::string_view name;
  FindingKind kind = FindingKind::unhandled_exception;
};

struct Description {
  std::string_view name;
  uc_arch arch = UC_ARCH_MAX;
  int mode = 0;
  std::optional<int> cpu_model;
  bool big_endian = false;

  calls::Rules rules;
  bool call_pushes = false;
  unsigned delay_slot_bytes = 0;
  std::string_view how_to_push_link;

  // By the machine's own numbering. Where a call pushes, the link has a name but no Unicorn number.
  std::vector<std::string_view> register_names;
  std::vector<int> unicorn_registers;

  std::vector<std::pair<int, Value>> switches;  // Unicorn registers that turn on floating point
  std::vector<std::pair<Register, std::string_view>> registers_from_symbols;
  std::optional<Register> holds_entry_address;

  SystemCalls system_calls;
  std::vector<ExceptionName> exceptions;
  std::string_view unsupported;  // what to say of Flow::unsupported

  // `code` starts at `pc`, and has kLookAhead bytes or more.
  Instruction (*decode)(Bytes code, Value pc) = nullptr;

  // RISC-V spreads a far target over two instructions, of which the first only holds it.
  Instruction decode_after(const Instruction& before, const std::uint8_t& code, Value pc) const {
    Instruction instruction = decode({&code, kLookAhead}, pc);
    if (before.flow == Flow::next && before.target != kNowhere) instruction.target = before.target;
    return instruction;
  }
};

Description aarch64();
Description x86_64();
Description riscv(unsigned word_bytes);
Description mips(bool big_endian);

// For writing descriptions.

constexpr RegisterSet registers(Register first, Register last) {
  return (2U << last) - (1U << first);
}

inline std::vector<int> consecutive(int first, int count) {
  std::vector<int> numbers;
  for (int number = first; number < first + count; ++number) numbers.push_back(number);
  return numbers;
}

constexpr Value number_in(Bytes bytes, bool big_endian = false) {
  Value number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    number = number << 8 | bytes[big_endian ? i : bytes.size() - 1 - i];
  }
  return number;
}

constexpr unsigned bits(Value word, unsigned high, unsigned low) {
  return static_cast<unsigned>(word >> low & ((Value{2} << (high - low)) - 1));
}

constexpr Value sign_extended(Value number, unsigned width) {
  const Value sign = Value{1} << (width - 1);
  return (number ^ sign) - sign;
}

}  // namespace n2sim::machines
