// Circuits of and-gates, inverters and registers, in the AIGER formats of Yosys and ABC.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace n2sim::strength {

// Twice the number of a node, plus one if it is inverted. Node 0 is a constant; the inputs, the
// registers and the gates follow in that order.
using Literal = unsigned;
inline constexpr Literal kFalse = 0;
inline constexpr Literal kTrue = 1;

struct Aig {
  struct Register {
    Literal next = kFalse;
    Literal start = kFalse;  // its own literal, if it powers up with any value
  };
  using Gate = std::pair<Literal, Literal>;

  static Literal input(std::size_t i) { return static_cast<Literal>(2 * (1 + i)); }
  Literal state(std::size_t i) const { return input(inputs + i); }

  // The same gate is never made twice, so logic that two copies of a core share is there once.
  Literal both(Literal a, Literal b);
  Literal either(Literal a, Literal b) { return both(a ^ 1, b ^ 1) ^ 1; }
  Literal choose(Literal test, Literal a, Literal b) {
    return a == b ? a : either(both(test, a), both(test ^ 1, b));
  }
  Literal differ(Literal a, Literal b) { return choose(a, b ^ 1, b); }

  std::size_t inputs = 0;
  std::vector<Register> registers;
  std::vector<Literal> outputs;
  std::vector<Gate> gates;
  std::unordered_map<std::uint64_t, Literal> known_gates;
};

// The bits of each wire, from what `write_aiger -vmap` wrote.
using WireNames = std::map<std::string, std::map<unsigned, Literal>>;

Aig read_ascii_aig(const std::filesystem::path& path);
WireNames read_wire_names(const std::filesystem::path& path);
void write_binary_aig(const Aig& aig, const std::filesystem::path& path);

}  // namespace n2sim::strength
