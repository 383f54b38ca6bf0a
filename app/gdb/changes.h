// What GDB does to a stopped run, as values that a replay can apply again.
#pragma once

#include "app/gdb/injector.h"

namespace n2sim::gdb {

struct Typing {
  std::optional<std::string> text;  // none: the end of the input
};

using Change = std::variant<CoreRegisters, WriteMemory, Typing>;

// Throws InputError, and leaves the run alone, if the change cannot be made.
void apply(const Change& change, Run& run, Injector& injector);

// As many of the bytes as can be read, from RAM or from devices, which do not notice.
std::string peek(const World& world, Address address, Word size);

}  // namespace n2sim::gdb
