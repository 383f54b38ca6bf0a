// What a program carries beside its bytes: contents, lines, anchors, symbols and the entry.
#pragma once

#include "assembler/source/globals.h"

namespace n2sim::assembly {

// `program` has its sections already. Warns of what only the final addresses show.
void annotate(Program& program, const Units& units, const Layout& layout, const Globals& globals,
              Workspace& workspace);

}  // namespace n2sim::assembly
