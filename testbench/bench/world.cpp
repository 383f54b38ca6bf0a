#include "testbench/bench/world.h"

#include <fmt/format.h>

#include <algorithm>

#include "testbench/bench/nios2_calls.h"

namespace n2sim {
namespace {

[[noreturn]] void refuse(const Program& program, const Section& section, const Board& board) {
  std::vector<std::string> ranges;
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

// Zeros that are not in the file are left to come into being when touched.
void load(const Program& program, Memory& memory) {
  auto section = program.sections.begin();
  for (const ContentSpan& span : program.contents) {
    for (Word done = 0; done < span.size;) {
      const Address address = span.address + done;
      while (address - section->address >= section->size) ++section;
      const Word offset = address - section->address;
      const Word size = std::min(span.size - done, section->size - offset);
      done += size;
      if (section->bytes.empty()) continue;
      const auto bytes = std::span(section->bytes).subspan(offset, size);
      if (span.content != Content::padding) {
        memory.write(address, bytes, span.content == Content::code ? kLoadedCode : kLoadedData);
      } else if (std::ranges::any_of(bytes, [](std::uint8_t byte) { return byte != 0; })) {
        memory.write(address, bytes, 0);
      }
    }
  }
}

}  // namespace

void check_fit(const Program& program, const Board& board) {
  const Memory memory(board.ram);
  for (const Section& section : program.sections) {
    if (!memory.contains(section.address, section.size)) refuse(program, section, board);
  }
}

World::World(Setup run_setup)
    : next_pc(run_setup.program->entry),
      setup(std::move(run_setup)),
      calls(make_call_monitor(setup, start_registers())),
      memory(setup.board->ram),
      devices(*setup.board, setup.script),
      semihost(setup.board->clock_hz) {
  check_fit(program(), *setup.board);
  if (next_pc % 4 != 0) {
    throw InputError(
        {diagnostic_at(program(), next_pc, Severity::error,
                       fmt::format("the entry point {:#010x} is not a multiple of 4", next_pc))});
  }
  load(program(), memory);
  mark_subroutines(program(), memory);
}

Straps World::straps() const {
  return {program().entry,    setup.board->exception_vector, kBreakAddress, kExitAddress,
          setup.shadow_stack, setup.return_predictor};
}

RegisterValues World::start_registers() const {
  RegisterValues values{};
  for (unsigned i = 1; setup.random_state && i < kRegisterCount; ++i) {
    values.at(i) = static_cast<Word>(random_bits(~setup.seed, i));
  }
  values[number(Reg::sp)] = setup.board->stack_top;
  values[number(Reg::gp)] = find_symbol(program(), "_gp").value_or(0);
  values[number(Reg::ra)] = kExitAddress;
  return values;
}

}  // namespace n2sim
