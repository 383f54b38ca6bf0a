// Results in the JUnit XML that CI servers read. Any bytes at all may be given as text.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace n2sim {

struct JunitCase {
  enum class Outcome { passed, failure, error, skipped };

  std::string name;
  Outcome outcome = Outcome::passed;
  std::string message;  // one line, for any but a pass
  std::string details;
};

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases;
};

void write_junit(std::ostream& out, const std::vector<JunitSuite>& suites);

}  // namespace n2sim
