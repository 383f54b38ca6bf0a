// Files of the source tree that go into the program, so that an installed n2sim needs no others.
#pragma once

#include <map>
#include <string_view>

namespace n2sim {

// Each file's text, by its path within its folder.
using BuiltInFiles = std::map<std::string_view, std::string_view>;

const BuiltInFiles& built_in_rtl();
// All of labs/ that a student gets, and the lab files. The solutions are not here.
const BuiltInFiles& built_in_labs();

}  // namespace n2sim
