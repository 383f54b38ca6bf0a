// The shape of a random program: its subroutines, loops, branches and calls.
#pragma once

#include "testbench/fuzz/dice.h"
#include "testbench/fuzz/repertoire.h"
#include "testbench/fuzz/sketch.h"

namespace n2sim::fuzz {

enum class Shadow { off, on, overflowing };

// A program always ends: a subroutine calls only those made before it, or itself while fuel lasts,
// and the only backward branches are those of counted loops.
Sketch compose(const Repertoire& repertoire, Dice& dice, Shadow shadow);

}  // namespace n2sim::fuzz
