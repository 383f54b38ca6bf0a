#include "testbench/board/fit.h"

#include <fmt/format.h>

namespace n2sim {
namespace {

[[noreturn]] void refuse(const Program& program, const Section& section, const Board& board) {
  std::vector<std::string> ranges;
  ranges.reserve(board.ram.size());
  for (const Region& region : board.ram) {
    ranges.push_back(fmt::format("{:#010x}..{:#010x}", region.base, region.end() - 1));
  }
  Diagnostic error = diagnostic_at(
      program, section.address, Severity::error,
      fmt::format("{} at {:#010x}..{:#010x} does not fit in RAM: board {} has {} (see --board)",
                  section.name, section.address, std::uint64_t{section.address} + section.size - 1,
                  board.name, fmt::join(ranges, ", ")));
  throw InputError({std::move(error)});
}

}  // namespace

void check_fit(const Program& program, const Board& board) {
  const Memory memory(board.ram);
  for (const Section& section : program.sections) {
    if (!memory.contains(section.address, section.size)) refuse(program, section, board);
  }
}

}  // namespace n2sim
