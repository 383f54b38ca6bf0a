// A submission and the lab's harness as one program, with each byte's owner.
#pragma once

#include "app/grade/submission.h"

namespace n2sim::grade {

struct Linked {
  Program program;
  std::vector<Symbol> harness_symbols;
  std::vector<Section> harness_sections;

  const Section* harness_section_at(Address address) const;
  std::optional<Word> harness_symbol(std::string_view name) const;
};

// Throws InputError with words for the student.
Linked link(const Submission& submission, const Case& test);

// Whether the case's harness is a main program, with a global _start.
bool harness_starts(const Case& test);

// Throws InputError for a mistake in one, which is no student's fault.
void check_harnesses(const Lab& lab);

}  // namespace n2sim::grade
