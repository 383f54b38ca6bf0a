// The words for a program's faults: where, what, why and the cure. Each of these adds a finding,
// and ends the run unless it says otherwise.
#pragma once

#include "testbench/bench/world.h"

namespace n2sim {

// Whatever the call monitor has found at the instruction at `pc`. It says which end the run.
void report_call_problems(World& world, Address pc);

void report_unmapped_access(World& world, const DataRequest& request);
void report_bad_request(World& world, const World::Request& request);
void report_misaligned_access(World& world, const Retirement& retired, bool ends_run);
void report_shadow_stack_fault(World& world, const Retirement& retired, Address expected,
                               bool ends_run);

// About world.next_pc. `from` is the instruction that led there, if it is not the entry point.
void report_unmapped_fetch(World& world, const std::optional<Retirement>& from);
void report_executed_data(World& world, const std::optional<Retirement>& from, Origin origin);

void report_custom_instruction(World& world, const Retirement& retired);
void report_missing_handler(World& world, const Retirement& retired);
void report_stuck_handler(World& world, const Retirement& self_branch);

}  // namespace n2sim
