#pragma once

#include <functional>
#include <string>

#include "sc_model/isa/types.h"

namespace n2sim {

// Gives the text for the target of a call, jump or branch.
using TargetNamer = std::function<std::string(Address)>;

// Text that assembles back to `word` at `pc`, such as "ldw ra, 0(sp)". A word that no
// instruction spells comes out as ".word 0x...". Targets are hexadecimal unless `namer` is given.
std::string disassemble(Word word, Address pc, const TargetNamer& namer = {});

}  // namespace n2sim
