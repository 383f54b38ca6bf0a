// A value change dump, written as the values come.
#pragma once

#include <memory>
#include <ostream>

#include "waves/wave_writer.h"

namespace n2sim {

std::unique_ptr<WaveWriter> make_vcd_writer(WaveFile file);

}  // namespace n2sim
