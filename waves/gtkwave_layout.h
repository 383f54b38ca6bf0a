// A GTKWave save file that opens a waveform on one call and its return, or on the divergence.
#pragma once

#include <filesystem>
#include <ostream>

#include "waves/wave_recorder.h"

namespace n2sim {

void write_gtkwave_layout(std::ostream& out, const std::filesystem::path& layout_path,
                          const std::filesystem::path& wave_path, const WaveOutline& outline);

}  // namespace n2sim
