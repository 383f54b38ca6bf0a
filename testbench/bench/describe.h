// Instructions and places in a program, as text for people.
#pragma once

#include "assembler/program.h"
#include "sc_model/common/ports.h"
#include "testbench/calls/backtrace.h"

namespace n2sim {

// With targets named by their symbols.
std::string describe_instruction(const Program& program, Address pc, Word word);

// One line of a trace: the cycle, the address, the instruction and its effects.
std::string describe_retirement(const Program& program, Cycle cycle, const Retirement& retired);

// On the source line of `pc`; if that is unknown, the message itself names the address.
Diagnostic message_at(const Program& program, Address pc, Severity severity, std::string message);

// "file:line (symbol+offset)", or as much of that as is known.
std::string describe_place(const Program& program, Address pc);

// A line for each line of the backtrace; nothing if no call was open.
std::string describe_backtrace(const Program& program, const calls::Backtrace& backtrace);

}  // namespace n2sim
