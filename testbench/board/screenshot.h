// A picture of a board's display: the VGA screen, or EPFL's LED matrix.
#pragma once

#include <ostream>

#include "sc_model/platform/devices.h"

namespace n2sim {

bool has_display(const Board& board);

// Writes a PNG file of 640x480. Requires has_display().
void write_screenshot(std::ostream& png, const Devices& devices, const Memory& memory);

}  // namespace n2sim
