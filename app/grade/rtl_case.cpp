#include "app/grade/rtl_case.h"

namespace n2sim::grade {

std::string run_rtl_case(const Submission& /*submission*/, const Case& /*test*/) {
  throw InputError({}, "not built yet");
}

}  // namespace n2sim::grade
