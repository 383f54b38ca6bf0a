// The files of guest/, which are compiled against the user's own Verilator or GHDL. They are part
// of the program, so that it needs no source tree.
#pragma once

#include <string_view>

namespace n2sim::hdl {

std::string_view guest_file(std::string_view name);

}  // namespace n2sim::hdl
