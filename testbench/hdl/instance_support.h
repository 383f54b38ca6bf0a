// What the instances of both languages share, so that they read alike.
#pragma once

#include <fmt/core.h>

#include <cstring>

#include "testbench/hdl/process.h"

namespace n2sim::hdl {

inline CoreFailure hung(const Limits& limits) {
  return {CoreFailure::Kind::hung,
          fmt::format("the core hangs inside one cycle: a loop in it has not ended after {} s",
                      limits.cycle_seconds)};
}

inline CoreFailure unsettled() {
  return {CoreFailure::Kind::unsettled,
          "the core never settles: a loop of logic with no register in it keeps changing"};
}

inline CoreFailure out_of_time(const Limits& limits) {
  return {CoreFailure::Kind::over_limit,
          fmt::format("the core took more than {} s (--rtl-time-limit)", limits.run_seconds)};
}

inline CoreFailure out_of_memory(const Limits& limits) {
  return {CoreFailure::Kind::over_limit, "the core needs " + memory_limit_text(limits)};
}

inline CoreFailure crashed(int signal) {
  return {CoreFailure::Kind::crashed,
          fmt::format("the core crashed its simulator ({})", strsignal(signal))};
}

// A signal in pieces of 64 bits, the lowest first.
inline void add_pieces(std::vector<Signal>& signals, const Signal& whole) {
  if (whole.width <= 64) return signals.push_back(whole);
  for (unsigned low = 0; low < whole.width; low += 64) {
    signals.push_back({whole.scope, fmt::format("{}_from_bit_{}", whole.name, low),
                       std::min(64U, whole.width - low)});
  }
}

}  // namespace n2sim::hdl
