#include "testbench/fuzz/repertoire.h"

#include "sc_model/common/shadow_stack.h"

namespace n2sim::fuzz {

Repertoire::Repertoire(const Recipe& wanted, CoreKind core, const Board& computer)
    : recipe(wanted),
      board(computer),
      economy(core == CoreKind::e),
      low(board.reset_vector == 0 && board.exception_vector < 0x1000) {
  for (const Instruction& row : kInstructions) {
    if (has(row.bits)) sort_in(row);
  }

  sets_registers =
      low ? has(op("addi")) || has(op("ori")) || has(op("ldw")) : has(op("orhi"), op("addi"));
  const bool tests_zero = has(op("beq")) || has(op("bge")) || has(op("bgeu"));
  const bool tests_other = has(op("bne")) || has(op("blt")) || has(op("bltu"));
  counts = sets_registers && has(op("addi")) &&
           (direct_jumps.empty() ? tests_zero && tests_other : tests_zero || tests_other);
  has_frames = sets_registers && has(op("addi"), op("stw"), op("ldw"));
  has_deep_stack = recipe.random_state && board.ram.front().size > 8 * ShadowStack::kDepth;

  // Core e traps on much that others run, and runs much that they trap on.
  recipe.exceptions = recipe.exceptions && has(op("eret")) && !(economy && recipe.portable);
  recipe.interrupts = recipe.interrupts && sets_registers &&
                      has(op("eret"), op("rdctl"), op("wrctl"), op("beq"), op("addi"));
  uses_control_registers = wanted.exceptions && !recipe.portable;
}

void Repertoire::sort_in(const Instruction& row) {
  const Control& control = decode(row.bits);
  const Unit unit = unit_of(control);
  const auto does = [&](auto... actions) { return ((row.action == actions) || ...); };
  if (does(Action::trap, Action::illegal) ||
      (economy && (unit == Unit::multiply || unit == Unit::divide))) {
    trapping.push_back(row.bits);
  } else if (does(Action::unimplemented)) {
    if (!recipe.portable) trapping.push_back(row.bits);
  } else if (does(Action::store)) {
    stores.push_back(row.bits);
  } else if (row.form == Form::a_b_branch) {
    conditional_branches.push_back(row.bits);
  } else if (row.bits == op("br") || row.bits == op("jmpi")) {
    direct_jumps.push_back(row.bits);
  } else if (does(Action::flush_pipeline, Action::data_cache, Action::instruction_cache,
                  Action::sync)) {
    housekeeping.push_back(row.bits);
  } else if (unit != Unit::none && !does(Action::call)) {
    units.at(static_cast<std::size_t>(unit)).push_back(row.bits);
  }
}

}  // namespace n2sim::fuzz
