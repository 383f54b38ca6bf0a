// What calls look like on Nios II: the description that the call monitor works from.
#pragma once

#include "sc_model/common/decode.h"
#include "sc_model/isa/registers.h"
#include "testbench/bench/setup.h"
#include "testbench/calls/monitor.h"

namespace n2sim {

calls::Monitor make_call_monitor(const Setup& setup, const RegisterValues& registers);

// Whether the next instruction can come after it, if only when a call returns.
bool falls_through(const Control& control);

// Flags the words at which subroutines are known to start before the program runs.
void mark_subroutines(const Program& program, Memory& memory);

}  // namespace n2sim
