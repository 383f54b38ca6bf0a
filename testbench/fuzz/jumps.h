// Each way in which a random program can get from one place to another.
#pragma once

#include "testbench/fuzz/writer.h"

namespace n2sim::fuzz {

bool jumps(const Repertoire& can);

void jump_to(Writer& out, Label target);  // needs jumps()
void call_to(Writer& out, Label target);
void return_to_caller(Writer& out, bool shadow_stack);
void end_program(Writer& out);

// Taken if `reg`, which is not negative, is zero; or else if it is not. Needs Repertoire::counts.
void branch_on_zero(Writer& out, Reg reg, bool zero, Label target);
// False if the repertoire has no conditional branch.
bool branch_by_chance(Writer& out, Label target);

// Words for a pipeline to fetch by mistake, after a jump. Any effect that they have is a fault.
void never_run(Writer& out);

}  // namespace n2sim::fuzz
