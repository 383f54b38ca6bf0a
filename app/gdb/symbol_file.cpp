#include "app/gdb/symbol_file.h"

#include <dwarf.h>

#include <sstream>

#include "assembler/files.h"
#include "assembler/formats/bytes.h"
#include "assembler/formats/elf.h"
#include "sc_model/common/decode.h"
#include "testbench/bench/nios2_calls.h"
#include "testbench/bench/world.h"

namespace n2sim::gdb {
namespace {

bool has_origin(Memory& memory, Address address, Origin origin) {
  return memory.contains(address) && (memory.origin(address) & origin) != 0;
}

// Up to the next subroutine that is called, or as far as control can get.
Word subroutine_size(Memory& memory, Address start) {
  Address furthest = start;
  Address pc = start;
  for (; pc <= furthest && has_origin(memory, pc, kLoadedCode); pc += 4) {
    if (pc != start && has_origin(memory, pc, kSubroutineStart)) break;
    const Word word = memory.word(pc);
    const Control& control = decode(word);
    if (falls_through(control)) furthest = std::max(furthest, pc + 4);
    if (control.action == Action::branch) furthest = std::max(furthest, branch_target(word, pc));
  }
  return pc - start;
}

// Without sizes, GDB takes each label in a subroutine for one of its own, with no frame, and then
// `backtrace`, `next` and `finish` go astray.
std::vector<Region> size_subroutines(std::vector<Symbol>& symbols, Memory& memory) {
  std::vector<Region> subroutines;
  for (Symbol& symbol : symbols) {
    if (symbol.kind == Symbol::Kind::constant || symbol.kind == Symbol::Kind::object) continue;
    if (symbol.value % 4 != 0) continue;
    if (!subroutines.empty() && subroutines.back().contains(symbol.value)) continue;
    if (symbol.size == 0) symbol.size = subroutine_size(memory, symbol.value);
    if (symbol.size != 0 && memory.contains(symbol.value, symbol.size)) {
      subroutines.push_back({symbol.value, symbol.size});
    }
  }
  return subroutines;
}

// It calls, but has no way back to a caller of its own.
bool is_outermost(const Region& subroutine, const Memory& memory) {
  bool calls = false;
  for (Address pc = subroutine.base; subroutine.contains(pc); pc += 4) {
    const Word word = memory.word(pc);
    const Action action = decode(word).action;
    const bool saves_link = action == Action::store && register_b(word) == Reg::ra;
    if (saves_link || action == Action::ret || action == Action::eret) return false;
    calls |= action == Action::call;
  }
  return calls;
}

// GDB loses track of the frame of start-up code, which saves no ra and may set sp, so `next` would
// step into its calls. This pins that frame above all others.
std::string pinned_frames(const std::vector<Region>& subroutines, const World& world) {
  constexpr char kLink = number(Reg::ra);
  std::string common{1, 0, 4, 4, kLink};  // version, no extensions, two factors, return column
  common += {DW_CFA_def_cfa, 0, '\xfc', '\xff', '\xff', '\xff', 0x0f};  // zero + 0xfffffffc
  common += {DW_CFA_register, kLink, 0, DW_CFA_nop};
  std::string frames;
  append(frames, static_cast<Word>(sizeof(Word) + common.size()), Word{DW_CIE_ID_32});
  frames += common;
  for (const Region& subroutine : subroutines) {
    if (subroutine.base == world.program().entry || is_outermost(subroutine, world.memory)) {
      append(frames, Word{3 * sizeof(Word)}, Word{0}, subroutine.base, subroutine.size);
    }
  }
  return frames;
}

}  // namespace

SymbolFile make_symbol_file(const std::filesystem::path& first_source, const Setup& setup) {
  std::filesystem::path name = absolute(first_source).lexically_normal();
  // An ELF file may say more than n2sim reads of it, such as the types of variables.
  if (is_regular_file(first_source)) {
    if (std::string bytes = read_file(first_source); is_elf(bytes)) return {name, std::move(bytes)};
  }
  Program program = *setup.program;
  World loaded(setup);
  const std::vector<Region> subroutines = size_subroutines(program.symbols, loaded.memory);
  // GDB may have been started in another folder.
  for (SourceFile& file : program.files) {
    if (!file.path.empty()) file.path = std::filesystem::absolute(file.path).lexically_normal();
  }
  std::ostringstream bytes;
  write_elf_with_frames(program, pinned_frames(subroutines, loaded), bytes);
  return {name.replace_extension(".elf"), bytes.str()};
}

}  // namespace n2sim::gdb
