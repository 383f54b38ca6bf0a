// The report of a finished run, in the words and with the keys of n2sim's own.
#pragma once

#include "machines/emulation.h"

namespace n2sim::machines {

inline constexpr std::string_view kUnit = "instructions";

std::string problems_text(const Emulation& run);
std::string summary_text(const Emulation& run);
void write_json_report(std::ostream& out, const Emulation& run);

}  // namespace n2sim::machines
