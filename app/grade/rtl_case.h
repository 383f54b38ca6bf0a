// Checks a student's RTL against the model.
#pragma once

#include "app/grade/rtl_sources.h"

namespace n2sim {
class Bench;
namespace hdl {
class Design;
}
}  // namespace n2sim

namespace n2sim::grade {

// Throws InputError for what would fail every student: a mistake of the lab's, or a missing tool.
void check_rtl_case(const Lab& lab, const Case& test);

class StudentCore {
 public:
  // Builds it in `folder`. Throws InputError with words for the student.
  StudentCore(const Submission& submission, const Case& test, const Path& folder);

  // What is wrong; empty if nothing is. `test` must name the same sources and core.
  std::string check(Bench& bench, const Case& test) const;

 private:
  Setup machine_for(const Case& test) const;

  RtlSources sources_;
  std::shared_ptr<const hdl::Design> design_;
};

}  // namespace n2sim::grade
