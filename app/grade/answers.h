// Answers to questions, as students type them.
#pragma once

#include "app/grade/lab.h"

namespace n2sim::grade {

// Decimal, 0x or 0b, with or without a sign, if it fits in 32 bits.
std::optional<Word> number_in(std::string_view text);

// Whether a line of a student's file could give this answer.
bool can_be_written(std::string_view answer);

// What is wrong with the file's answer to the case's question; empty if nothing is.
std::string mark_answer(const Case& test, const SourceFile& file);

}  // namespace n2sim::grade
