// The handler of a random program, and the code that gives it work. The handler goes on with the
// instruction after one that trapped, and runs one that was interrupted again.
#pragma once

#include "testbench/fuzz/writer.h"

namespace n2sim::fuzz {

void write_handler(Writer& out);
void enable_interrupts(Writer& out);

// Each of these writes nothing if the repertoire lacks the means.
void raise_exception(Writer& out, bool shadow_stack);
void use_control_register(Writer& out);
void overflow_shadow_stack(Writer& out);

}  // namespace n2sim::fuzz
