// One of our own cores, with some of its files replaced by the user's.
#pragma once

#include "testbench/bench/setup.h"
#include "testbench/hdl/sources.h"

namespace n2sim {

// `path` is that of a file within rtl/.
bool is_part_of(CoreKind core, std::string_view path);

// Adds the replacements, each a file or a folder of them, and the rest of the core. Throws
// InputError for one that replaces nothing, as the run would then check our RTL and pass.
void add_replaced_core(hdl::Sources& sources, CoreKind core,
                       const std::vector<std::filesystem::path>& replacements);

}  // namespace n2sim
