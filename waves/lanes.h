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

// Where the value now in PC came from; on f, the address that is to be fetched next.
std::string_view pc_source_of(const step::Datapath& dp);
std::string_view pc_source_of(const pipeline::Probe& probe);
inline constexpr std::string_view kPcFromLink = "ra";
inline constexpr std::string_view kPcFromPredictor = "guessed ra";

// Whether the request on the data bus, if there is one, is addressed through sp.
bool addresses_stack(const step::Datapath& dp);
bool addresses_stack(const pipeline::Probe& probe);

}  // namespace n2sim
