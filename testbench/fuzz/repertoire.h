// The instructions that a recipe allows, sorted by what they are good for.
#pragma once

#include <vector>

#include "sc_model/common/decode.h"
#include "testbench/bench/setup.h"
#include "testbench/fuzz/recipe.h"

namespace n2sim::fuzz {

// An instruction with every operand zero.
consteval Word op(std::string_view name) { return instruction_named(name)->bits; }

// What works out an instruction's result. Each has a path of its own through the pipeline.
enum class Unit : std::uint8_t { alu, shift, multiply, divide, load, link, rdctl, none };
inline constexpr auto kUnitCount = static_cast<std::size_t>(Unit::none);

constexpr Unit unit_of(const Control& control) {
  if (control.links) return Unit::link;
  if (control.action == Action::load) return Unit::load;
  if (control.action == Action::rdctl) return Unit::rdctl;
  if (control.action == Action::divide) return Unit::divide;
  if (control.action != Action::compute) return Unit::none;
  return control.shifts() ? Unit::shift : control.multiplies() ? Unit::multiply : Unit::alu;
}

// The fields of an R-type word that make no difference to what it does.
constexpr Word ignored_fields(Word word) {
  const Control& control = decode(word);
  const Form form = instruction_of(word).form;
  const bool uses_imm5 = form == Form::c_a_imm5 || form == Form::imm5 || form == Form::c_control ||
                         form == Form::control_a;
  return (control.reads_a ? 0 : kA.mask()) | (control.reads_b ? 0 : kB.mask()) |
         (control.rd_mask != 0 ? 0 : kC.mask()) | (uses_imm5 ? 0 : kImm5.mask());
}

struct Repertoire {
  using Ops = std::vector<Word>;

  Repertoire(const Recipe& wanted, CoreKind core, const Board& computer);

  bool has(Word word) const { return recipe.opcodes[opcode_of(word)]; }
  template <class... Words>
  bool has(Word first, Words... rest) const {
    return has(first) && has(rest...);
  }
  const Ops& of(Unit unit) const { return units.at(static_cast<std::size_t>(unit)); }

  Recipe recipe;  // less what the instructions or the core cannot do
  const Board& board;
  bool economy;
  bool low;  // whether the program lies within reach of a 16-bit offset from zero

  std::array<Ops, kUnitCount> units;  // but for those that this core traps on
  Ops stores;
  Ops conditional_branches;
  Ops direct_jumps;
  Ops housekeeping;  // of caches and of the pipeline
  Ops trapping;      // always raise an exception

  bool sets_registers = false;  // to an address, or to a small number
  bool counts = false;          // down to zero
  bool has_frames = false;
  bool has_deep_stack = false;  // with room for more calls than the shadow stack holds
  bool uses_control_registers = false;

 private:
  void sort_in(const Instruction& row);
};

}  // namespace n2sim::fuzz
