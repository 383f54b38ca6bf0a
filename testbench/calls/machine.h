// All that the call monitor is told about an instruction set and a program.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "testbench/calls/kinds.h"

namespace n2sim::calls {

using Value = std::uint64_t;        // an address, or what a register holds
using Register = unsigned;          // below kRegisters
using RegisterSet = std::uint32_t;  // a bit for each

inline constexpr Register kRegisters = 32;
inline constexpr Value kNowhere = ~Value{0};
inline constexpr Value kDefaultStackSize = Value{8} << 20;

constexpr RegisterSet only(Register reg) { return RegisterSet{1} << reg; }
constexpr bool holds(RegisterSet set, Register reg) { return ((set >> reg) & 1) != 0; }

struct Rules {
  unsigned word_bytes = 4;  // a power of two
  // A machine whose call pushes gives a spare number here, and reports the push as a store of it.
  Register link = 0;
  Register stack_pointer = 0;
  Register frame_pointer = 0;
  RegisterSet kept_by_calls = 0;  // other than the link register and the stack pointer
  RegisterSet kept_by_interrupts = 0;
  Value stack_size = kDefaultStackSize;
  Checks checks;
};

// The lowest address that a stack may use.
struct StackFloor {
  enum class Below : std::uint8_t { code, data, no_memory };

  Value address = 0;
  Below below = Below::no_memory;
};

// Asked only off the hot path.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual std::string_view register_name(Register reg) const = 0;
  virtual std::string symbol(Value address) const = 0;  // "name", "name+0x8" or hexadecimal
  virtual std::string line(Value address) const = 0;    // "line 9"; failing that, as symbol()
  virtual std::string how_to_push(Register reg) const = 0;
  virtual StackFloor floor_under(Value stack_top) const = 0;
};

}  // namespace n2sim::calls
