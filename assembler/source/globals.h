// Ties each file's undefined, weak and common symbols to the definitions that win.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "assembler/source/layout.h"

namespace n2sim::assembly {

// Before linking: makes the first units' symbols local or global, as guest.h lays down.
void admit_guest(Units& units, std::size_t guest_units);

class Globals {
 public:
  // Also gives each common block a place in a section.
  Globals(Units& units, Reporter& reporter);

  // Defines those of _gp, _end and their like that the program uses but does not define.
  void provide(const Layout& layout);

  // The program's own, or else the layout's.
  Name& gp(const Layout& layout) { return find_or_define("_gp", layout.gp); }

  const std::deque<Name>& provided() const { return provided_; }

  // What to tell the user about a symbol that stayed undefined.
  std::string explain_undefined(const Name& name, const Operand& operand) const;

 private:
  void offer(Name& name);
  void place_common_blocks();
  Name& find_or_define(std::string_view text, Address value);

  Units& units_;
  Reporter& reporter_;
  std::unordered_map<std::string_view, Name*> winners_;
  std::vector<Name*> undefined_;
  std::deque<Name> provided_;
  mutable std::unordered_map<std::string, const Name*> by_lower_case_;  // filled at the first error
};

}  // namespace n2sim::assembly
