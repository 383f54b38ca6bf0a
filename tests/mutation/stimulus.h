// What the testbench runs when its strength is measured: the shared programs and random ones.
#pragma once

#include "testbench/bench/run.h"

namespace n2sim::strength {

inline constexpr Cycle kCycleLimit = 2'000'000;

enum class Length { brief, middling, lengthy };

struct Trial {
  std::string name;
  Setup setup;
  Length length = Length::brief;
  // If set, the setup's board is this made-up one, and every address strap is random.
  std::shared_ptr<const Board> own_board;
  Cycle limit = kCycleLimit;
};

struct Stimulus {
  std::uint64_t seed = 1;
  unsigned random_programs = 0;
  unsigned power_ups = 0;  // of f
};

using MakeCores = std::function<std::unique_ptr<Cores>(const World&, const Straps&)>;

// The briefest first.
std::vector<Trial> trials_for(CoreKind core, const Stimulus& stimulus);

// Runs in lock step, to the end, the limit or the first divergence.
Run run_trial(const Trial& trial, const MakeCores& make_cores);

}  // namespace n2sim::strength
