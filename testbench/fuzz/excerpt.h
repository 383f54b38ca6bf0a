// A few steps of a run as a program of their own, with the values that they had.
#pragma once

#include "testbench/fuzz/rehearsal.h"
#include "testbench/fuzz/repertoire.h"

namespace n2sim::fuzz {

// Lines that leave `value` in `reg`; none if the repertoire cannot make it.
Lines setting(const Repertoire& can, Reg reg, Word value);

// A whole text, with the data of `whole`. Jumps and branches are left out.
Lines excerpt(const Repertoire& can, std::span<const Rehearsal::Step> steps, const Sketch& whole,
              const Line& ending);

}  // namespace n2sim::fuzz
