// Verilator's own writers, on a bare core.
#pragma once

#include "tests/benchmarks/measure.h"

namespace n2sim::bench {

enum class Traced {
  pins,
  pins_twice,  // of two cores in one file, as n2sim has the model's and the RTL's
  everything
};

// The format goes by the extension of `file`. For core step or f.
Timing time_verilator_trace(const Setup& setup, Traced traced, Cycle cycles,
                            const std::filesystem::path& file);

}  // namespace n2sim::bench
