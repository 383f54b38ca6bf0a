// A window chosen by an event: one call of a subroutine, from its fetch to its return.
#pragma once

#include <string>

#include "assembler/program.h"
#include "testbench/bench/window.h"

namespace n2sim {

class Bench;
class Recording;
struct World;

// Throws InputError if the program has no such symbol.
Address subroutine_of(const Program& program, const NthCall& call);

// Replays the run as far as the return. A tail call counts as a
// call. Throws InputError if there were too few.
Window find_call(Bench& bench, const Recording& recording, const World& ended, const NthCall& call);

}  // namespace n2sim
