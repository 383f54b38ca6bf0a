// Chooses the rows and the arrows that explain a window of a run.
#pragma once

#include "testbench/bench/verdict.h"
#include "waves/diagram.h"

namespace n2sim {

class Bench;
class Recording;
struct World;

inline constexpr Cycle kDiagramCycles = 100;  // by default
inline constexpr Cycle kMaxDiagramCycles = 2'000;

// `window` lies within the run, which ended as `ended`.
Diagram make_diagram(Bench& bench, const Recording& recording, const World& ended, Window window);

// Just the instructions and the signals that differ, over the cycles up to a divergence.
Diagram make_divergence_diagram(Bench& bench, const Recording& recording, const World& ended);

}  // namespace n2sim
