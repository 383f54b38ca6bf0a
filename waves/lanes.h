// What a core is doing in a cycle, in words: the decoded lanes of a waveform.
#pragma once

#include <string_view>

#include "testbench/bench/observer.h"

namespace n2sim {

std::string_view name(step::Step step);
std::string_view name(pipeline::Stall stall);  // empty for none
std::string_view name(pipeline::Flush flush);  // empty for none

// The register transfer that matters in this step, such as "r31<-RY" in T5 of a call.
std::string_view transfer_of(const step::Datapath& dp);

// Whether the edge that ends this cycle writes a return address to r31.
bool writes_link(const CoreView& core);

}  // namespace n2sim
