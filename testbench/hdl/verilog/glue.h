#pragma once

#include <filesystem>
#include <string>

namespace n2sim::hdl {

// One C++ unit of all that Verilator wrote into `folder` for the class Vcore, and of what
// guest/verilog_glue.h declares.
std::string glue_unit(const std::filesystem::path& folder, const std::string& top);

}  // namespace n2sim::hdl
