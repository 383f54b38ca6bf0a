#include "testbench/bench/world.h"

#include <fmt/format.h>

#include <algorithm>

#include "testbench/bench/nios2_calls.h"
#include "testbench/board/fit.h"

namespace n2sim {
namespace {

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

World::World(Setup run_setup)
    : next_pc(run_setup.program->entry),
      setup(std::move(run_setup)),
      calls(make_call_monitor(setup, start_registers())),
      memory(setup.board->ram),
      devices(*setup.board, setup.script),
      semihost(setup.board->clock_hz),
      random_interrupts(setup) {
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
  for (const auto& [reg, value] : setup.given_registers) values.at(number(reg)) = value;
  return values;
}

}  // namespace n2sim
