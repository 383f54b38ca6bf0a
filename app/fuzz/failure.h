// Turns a failing program into files that a person can work on.
#pragma once

#include "app/fuzz/report.h"

namespace n2sim::fuzz {

// Shrinks and saves it, and then runs the command that repeats it, which prints its report and
// writes its waveform. Gives its entry for the fuzzing report.
Report explain_failure(const Campaign& campaign, std::uint64_t program,
                       const std::filesystem::path& folder);

}  // namespace n2sim::fuzz
