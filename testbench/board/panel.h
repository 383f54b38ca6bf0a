// A board's LEDs and displays for the summary and the JSON report. Only those that the program
// touched are shown.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "sc_model/platform/devices.h"

namespace n2sim {

// Whole lines, or nothing.
std::string panel_text(const Devices& devices);

// docs/boards.md lists the keys.
nlohmann::ordered_json panel_json(const Devices& devices);

// The devices that the program used and that only a script can drive: a hint at why it never ends.
std::vector<std::string_view> scriptable_inputs_used(const Devices& devices);

}  // namespace n2sim
