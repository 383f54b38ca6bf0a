// Puts a known value into its place in an instruction or a datum, if it fits.
#pragma once

#include "assembler/source/object.h"
#include "assembler/source/reporter.h"

namespace n2sim::assembly {

// `out` holds the rest of the instruction. For a branch, `value` is the offset; for %gprel, the
// distance from _gp.
void store_operand(std::uint8_t* out, const Operand& operand, std::int64_t value,
                   Reporter& reporter);

}  // namespace n2sim::assembly
