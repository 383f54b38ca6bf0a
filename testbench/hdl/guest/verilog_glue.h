// What the few lines that are generated for each design define. This header is precompiled.
#pragma once

#include <verilated.h>
#include <verilated_dpi.h>
#include <verilated_syms.h>

#include "verilog_link.h"

namespace n2sim::glue {

extern const char* const kTop;
extern const guest::PortEntry kPorts[];
extern const std::size_t kStateBytes;

VerilatedModel* make(VerilatedContext* context);
void unmake(VerilatedModel* model);
// Runs the initial blocks, and gives the root that the others take.
void* start(VerilatedModel* model);
// Null if that port cannot be a clock.
CData* clock_pin(void* root, std::size_t port);
void drive(void* root, const std::uint64_t* pins);
void evaluate(void* root);
void read(void* root, std::uint64_t* pins);

}  // namespace n2sim::glue
