// Motorola S-records.
#pragma once

#include <ostream>

#include "assembler/program.h"

namespace n2sim {

bool is_srecords(std::string_view text);

Program read_srecords(const SourceFile& file);  // throws InputError

void write_srecords(const Program& program, std::ostream& out);

}  // namespace n2sim
