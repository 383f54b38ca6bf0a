// A static ELF program for one of the described machines.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "assembler/program.h"
#include "machines/description.h"

namespace n2sim::machines {

struct Segment {
  Value address = 0;
  Value size = 0;
  std::string bytes;              // zeros follow, up to `size`
  std::uint32_t permissions = 0;  // Unicorn's
};

struct Executable {
  Description machine;
  std::shared_ptr<const Program> program;
  std::vector<Segment> segments;  // sorted by address
  std::map<Value, Value> code;    // from and to
};

Executable read_executable(const std::filesystem::path& path);  // throws InputError

}  // namespace n2sim::machines
