// How the run ended and what was found, as the tables "run", "problem", "remark" and "difference".
#pragma once

#include "testbench/bench/window.h"
#include "testbench/bench/world.h"
#include "waves/page/code_table.h"

namespace n2sim::page {

void write_outcome(Archive& archive, CodeTable& code, const World& ended, Window window,
                   std::string_view title);

}  // namespace n2sim::page
