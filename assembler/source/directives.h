// The directives, in one table for each topic.
#pragma once

#include <span>
#include <string_view>

#include "assembler/source/unit.h"

namespace n2sim::assembly {

struct Directive {
  std::string_view name;
  // Reads its operands and leaves whatever else there is. Throws StatementError.
  void (*run)(Unit& unit, Cursor& text, int argument);
  int argument = 0;
  bool conditional = false;  // also run inside a false condition
};

std::span<const Directive> data_directives();
std::span<const Directive> section_directives();
std::span<const Directive> symbol_directives();
std::span<const Directive> conditional_directives();
std::span<const Directive> input_directives();

inline void ignore_operands(Unit& /*unit*/, Cursor& text, int /*argument*/) { text.take_rest(); }

enum class Assignment { set, once, formula };

// `name = text`, and the directives that mean the same.
void assign(Unit& unit, std::string_view name, Cursor& text, Assignment how);

// The Name to fill in for a new definition. Throws StatementError if there cannot be one.
Name& begin_definition(Unit& unit, std::string_view name, Place place);
[[noreturn]] void fail_redefinition(const Unit& unit, const Name& name, Place place);

// .org
void move_origin(Unit& unit, Cursor& text, int /*argument*/ = 0);

}  // namespace n2sim::assembly
