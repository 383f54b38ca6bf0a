#pragma once

#include <cstdint>
#include <limits>

namespace n2sim {

using Word = std::uint32_t;
using SignedWord = std::int32_t;
using Address = std::uint32_t;  // of a byte
using Cycle = std::uint64_t;

inline constexpr Cycle kNever = std::numeric_limits<Cycle>::max();

}  // namespace n2sim
