#pragma once

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

std::shared_ptr<const Design> load_vhdl(SourceSet sources, const BuildOptions& options);

}  // namespace n2sim::hdl
