// Makes the bytes of the program, now that every symbol has an address.
#pragma once

#include <vector>

#include "assembler/source/globals.h"

namespace n2sim::assembly {

// One for each of the layout's sections. Errors go to the reporter.
std::vector<Section> build_image(const Layout& layout, Globals& globals, Workspace& workspace);

}  // namespace n2sim::assembly
