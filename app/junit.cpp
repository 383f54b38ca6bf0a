#include "app/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "waves/plain_text.h"

namespace n2sim {
namespace {

std::string xml_line(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  return xml_text(printable(text));
}

void write_case(std::ostream& out, const JunitSuite& suite, const JunitCase& test) {
  using enum JunitCase::Outcome;
  out << fmt::format(R"(    <testcase classname="{}" name="{}")", xml_line(suite.name),
                     xml_line(test.name));
  if (test.outcome == passed) {
    out << "/>\n";
    return;
  }
  const char* tag = test.outcome == failure ? "failure"
                    : test.outcome == error ? "error"
                                            : "skipped";
  out << fmt::format(">\n      <{} message=\"{}\">", tag, xml_line(test.message));
  std::istringstream lines(test.details);
  for (std::string line; std::getline(lines, line);) out << xml_line(line) << '\n';
  out << fmt::format("</{}>\n    </testcase>\n", tag);
}

}  // namespace

void write_junit(std::ostream& out, const std::vector<JunitSuite>& suites) {
  using enum JunitCase::Outcome;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const JunitSuite& suite : suites) {
    const auto count = [&](JunitCase::Outcome outcome) {
      return std::ranges::count(suite.cases, outcome, &JunitCase::outcome);
    };
    out << fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
        xml_line(suite.name), suite.cases.size(), count(failure), count(error), count(skipped));
    for (const JunitCase& test : suite.cases) write_case(out, suite, test);
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

}  // namespace n2sim
