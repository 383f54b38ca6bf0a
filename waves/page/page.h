// The page: one HTML file in which a stretch of a run can be stepped through, both ways.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "testbench/bench/window.h"

namespace n2sim {

class Bench;
class Recording;
class Run;

inline constexpr Cycle kPageCycles = 100'000;  // by default, up to the end of the run
inline constexpr Cycle kMaxPageCycles = 1'000'000;

// Replays `window` of a concluded run, and gives a line for each source that had to be
// read. `loaded` is the file that the program came from.
// Throws InputError if the window starts after the run, or is too long: it may hold
// kMaxPageCycles cycles and the one that follows them.
std::string write_page(std::ostream& out, Bench& bench, const Recording& recording,
                       const Run& ended, Window window, const std::filesystem::path& loaded);

}  // namespace n2sim
