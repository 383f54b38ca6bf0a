// GTKWave's compressed format, through the library that ships with Verilator.
#pragma once

#include <memory>
#include <ostream>

#include "waves/wave_writer.h"

namespace n2sim {

// The library seeks in a file of its own, so the trace grows in the temporary folder and reaches
// `out` when it is finished. The writer throws InputError if that folder fails it.
std::unique_ptr<WaveWriter> make_fst_writer(WaveFile file);

}  // namespace n2sim
