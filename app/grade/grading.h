#pragma once

#include "app/commands.h"
#include "app/grade/lab.h"

namespace n2sim::grade {

// Grades, prints and writes the reports. Throws InputError for a mistake in the lab or the options.
ExitStatus grade_and_report(const GradeOptions& options);

}  // namespace n2sim::grade
