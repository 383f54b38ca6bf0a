#include "sc_model/isa/disassembler.h"

#include <fmt/core.h>

namespace n2sim {

std::string disassemble(Word word, Address /*pc*/, const TargetNamer& /*namer*/) {
  return fmt::format(".word {:#010x}", word);
}

}  // namespace n2sim
