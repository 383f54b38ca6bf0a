// Files that make a viewer open on one call and its return, or on the fault.
#pragma once

#include <filesystem>
#include <ostream>

#include "waves/wave_outline.h"

namespace n2sim {

void write_gtkwave_layout(std::ostream& out, const std::filesystem::path& layout_path,
                          const std::filesystem::path& wave_path, const WaveOutline& outline);

// For `surfer WAVE --command-file FILE`. It names no path.
void write_surfer_commands(std::ostream& out, const WaveOutline& outline);

}  // namespace n2sim
