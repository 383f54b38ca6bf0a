// What the assembler refuses to go beyond. docs/assembler.md lists the same figures.
#pragma once

#include <cstddef>
#include <cstdint>

namespace n2sim::assembly {

inline constexpr std::size_t kMaxMacroDepth = 256;  // macros and repetitions, one inside another
inline constexpr std::size_t kMaxIncludeDepth = 64;
inline constexpr unsigned kMaxExpressionNesting = 256;
inline constexpr unsigned kMaxSymbolChain = 2000;  // symbols defined by symbols not yet known

// Of what macros, repetitions and repeated includes produce, over the whole program.
inline constexpr std::uint64_t kMaxExpandedStatements = 2'000'000;
inline constexpr std::uint64_t kMaxExpandedBytes = std::uint64_t{48} << 20;
inline constexpr std::uint64_t kMaxExpandedReferences = 1'000'000;  // values that wait for linking

inline constexpr std::uint64_t kMaxImageBytes = std::uint64_t{128} << 20;  // the largest lab RAM
inline constexpr unsigned kMaxSizingPasses = 100;
inline constexpr std::size_t kMaxMessages = 1000;  // errors, and again warnings

}  // namespace n2sim::assembly
