// Register names to numbers, in any mix of cases.
#pragma once

#include <optional>
#include <string_view>

#include "sc_model/isa/types.h"

namespace n2sim::assembly {

std::optional<Word> general_register(std::string_view name);
std::optional<Word> epfl_register(std::string_view name);  // v0, a0, t0, s0 and so on
std::optional<Word> control_register(std::string_view name);
std::optional<Word> custom_register(std::string_view name);

}  // namespace n2sim::assembly
