// Compares a finished run with what its case expects.
#pragma once

#include <variant>

#include "app/grade/referee.h"

namespace n2sim::grade {

struct Mismatch {
  struct Printed {
    std::size_t offset = 0;
  };

  std::string text;  // whole lines
  // What to find the last writer of, as the cause.
  std::variant<std::monostate, Reg, Address, Printed> subject;
};
using Mismatches = std::vector<Mismatch>;

// Registers, memory, output, the panel and the counts of calls. `referee` may be null unless
// Referee::is_needed().
Mismatches wrong_results(const Stage& stage, const Run& run, const Referee* referee);

// Why the way in which the run ended fails the case; empty if it does not. Findings aside.
std::string wrong_ending(const Stage& stage, const Run& run, const Referee* referee);

// What a subroutine that has returned failed to leave as it was. The call monitor gives programs
// the benefit of the doubt, and this does not.
Mismatches broken_convention(const Stage& stage, const Run& run);

// In quotes, with escapes, and only the part around `focus`.
std::string excerpt(std::string_view text, std::size_t focus);
// As "-3", or as "4096 (0x00001000)" if it is large.
std::string number_text(Word value);

}  // namespace n2sim::grade
