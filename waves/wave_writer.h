// Where a trace goes: a file of either format, or a table in memory.
#pragma once

#include <array>
#include <cstring>
#include <deque>
#include <iosfwd>
#include <span>
#include <string>

#include "sc_model/isa/types.h"

namespace n2sim {

inline constexpr std::uint64_t kNanosecondsPerCycle = 10;

struct WaveVariable {
  static constexpr unsigned kText = 0;  // its values are indexes into Texts

  std::string scope;  // with dots between the levels; a scope's variables come together
  std::string name;
  unsigned width = kText;  // at most 64
};

struct WaveChange {
  std::uint32_t variable = 0;
  std::uint64_t value = 0;
};

// Only ever grows. The first is the empty text.
using Texts = std::deque<std::string>;

// The first variable is the clock, which a writer drives itself: up as a cycle starts, and down
// half way through.
class WaveWriter {
 public:
  virtual ~WaveWriter() = default;

  // Both outlive the writer's use.
  virtual void declare(std::span<const WaveVariable> variables, const Texts& texts) = 0;
  // For each of a run of cycles. The first has a change for every variable but the clock.
  virtual void write(Cycle cycle, std::span<const WaveChange> changes) = 0;
  // Throws if an earlier write has failed.
  virtual void check() const {}
  virtual void finish(Cycle last) = 0;
};

// Where a writer's bytes go.
struct WaveFile {
  std::ostream& out;
  std::string name;

  void write(std::string_view bytes) const;  // throws InputError
};

// Walks the variables as a tree. Each is declared with its name as a file has it: "PC [31:0]".
class ScopeVisitor {
 public:
  virtual ~ScopeVisitor() = default;
  void visit(std::span<const WaveVariable> variables);

 private:
  virtual void enter_scope(const std::string& name) = 0;
  virtual void leave_scope() = 0;
  virtual void add_variable(const std::string& name, unsigned width) = 0;
};

// Writes `count` binary digits, the highest first, and may scribble on the 64 bytes from `out`.
inline char* write_binary(char* out, std::uint64_t value, unsigned count) {
  static constexpr auto kDigits = [] {
    std::array<std::array<char, 8>, 256> digits{};
    for (unsigned byte = 0; byte < digits.size(); ++byte) {
      for (unsigned bit = 0; bit < 8; ++bit) digits[byte][7 - bit] = "01"[(byte >> bit) & 1];
    }
    return digits;
  }();
  value <<= 64 - count;
  const auto write_half = [&](char* to) {
    for (unsigned byte = 0; byte < 4; ++byte, value <<= 8, to += 8) {
      std::memcpy(to, kDigits[value >> 56].data(), 8);
    }
  };
  write_half(out);
  if (count > 32) write_half(out + 32);
  return out + count;
}

}  // namespace n2sim
