// Writes a long trace on a second thread, while the first simulates.
#pragma once

#include <memory>

#include "waves/wave_writer.h"

namespace n2sim {

// What `writer` throws comes out of check() or finish(), and never through the simulation kernel.
std::unique_ptr<WaveWriter> in_background(std::unique_ptr<WaveWriter> writer);

}  // namespace n2sim
