// What a report adds when the core is the user's. Each of these gives nothing for a built-in core.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "testbench/bench/run.h"

namespace n2sim {

// The first wrong event and its origin. Nothing, too, for a mismatch that lock step describes.
std::optional<std::string> user_core_failure_text(const Run& run);
// Warnings about what could not be compared.
std::string user_core_warnings(const Run& run);
// "my_core, checked at strength 3, ...".
std::optional<std::string> user_core_title(const Setup& setup);
// Cycles that the bench asked of the core, and the program did not.
Cycle user_core_added_cycles(const Run& run);
// How much was compared.
std::string user_core_tally(const Run& run);
// What the core's own $display or `report` printed.
std::string take_user_core_output(Run& run);

// The value of "check", which is null for a built-in core.
nlohmann::ordered_json user_core_json(const Setup& setup);
// Adds "check", and more to "divergence".
void add_user_core_json(nlohmann::ordered_json& report, const Run& run);

}  // namespace n2sim
