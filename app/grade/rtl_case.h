// Checks a student's RTL against the model.
#pragma once

#include "app/grade/submission.h"

namespace n2sim::grade {

// What is wrong; empty if nothing is. Throws InputError if the student's files cannot be used.
std::string run_rtl_case(const Submission& submission, const Case& test);

}  // namespace n2sim::grade
