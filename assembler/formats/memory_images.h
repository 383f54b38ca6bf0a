// The loaded bytes as one block, with gaps filled by zeros and no trailing .bss.
// Each writer throws std::length_error, before any output, if the gaps are over the limit.
#pragma once

#include <ostream>

#include "assembler/program.h"

namespace n2sim {

inline constexpr std::size_t kMaxGapBytes = std::size_t{16} << 20;

// From the lowest loaded address, as `objcopy -O binary` does.
void write_binary(const Program& program, std::ostream& out);

// For a memory 32 bits wide. Word 0 is at the lowest loaded address, rounded down to 4 KiB.
void write_quartus_hex(const Program& program, std::ostream& out);
void write_mif(const Program& program, std::ostream& out);
void write_readmemh(const Program& program, std::ostream& out);

}  // namespace n2sim
