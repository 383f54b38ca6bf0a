// Stand-ins for the headers that course programs include without shipping them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sc_model/isa/types.h"

namespace n2sim::assembly {

// `name` is in lower case and has no folder.
std::optional<std::string> built_in_header(std::string_view name, Address device_base);

}  // namespace n2sim::assembly
