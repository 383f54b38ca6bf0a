#include "app/grade/reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "app/junit.h"
#include "waves/plain_text.h"

namespace n2sim::grade {
namespace {

using Document = nlohmann::ordered_json;

std::string points_text(Points points) {
  return fmt::format("{}", static_cast<double>(points) / kOnePoint);
}

Document points_json(Points points) {
  return points % kOnePoint == 0 ? Document(points / kOnePoint)
                                 : Document(static_cast<double>(points) / kOnePoint);
}

// A spreadsheet takes a cell that starts with one of these signs for a formula, even in quotes.
std::string csv_cell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  std::string cell = first != std::string::npos && text.find_first_of("=+-@") == first ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

// The first line that says what went wrong, rather than what was given.
std::string headline(const std::string& feedback) {
  std::istringstream lines(feedback);
  std::string line;
  while (std::getline(lines, line)) {
    if (!line.starts_with("called ") && !line.starts_with("ran with ")) return line;
  }
  return "failed";
}

}  // namespace

Reports::Reports(const Lab& lab, bool show_hidden) : lab_(lab) {
  unsigned hidden = 0;
  for (const Case& test : lab.cases) {
    names_.push_back(test.hidden && !show_hidden ? fmt::format("hidden case {}", ++hidden)
                                                 : printable(test.name));
  }
}

std::string Reports::score_line(const Marks& marks) const {
  if (!marks.error.empty())
    return fmt::format("{}: not graded: {}\n", marks.submission, marks.error);
  return fmt::format("{}: {} of {} points\n", marks.submission, points_text(marks.points(lab_)),
                     points_text(lab_.total()));
}

std::string Reports::text(const Marks& marks, bool with_passes) const {
  std::string text = score_line(marks);
  std::string last_feedback;
  for (std::size_t i = 0; i < names_.size() && marks.error.empty(); ++i) {
    const Mark& mark = marks.cases[i];
    if (mark.passed && !with_passes) continue;
    text += fmt::format("  {} {:>7}  {}\n", mark.passed ? "pass" : "FAIL",
                        points_text(earned(marks, i)) + "/" + points_text(lab_.cases[i].points),
                        names_[i]);
    if (mark.feedback.empty()) continue;
    // A source that does not assemble fails every case in the same way.
    const std::string problem = mark.feedback.substr(0, mark.feedback.rfind("\nhint: "));
    const bool is_repeat = std::exchange(last_feedback, problem) == problem;
    std::istringstream lines(is_repeat ? "as above" + mark.feedback.substr(problem.size())
                                       : mark.feedback);
    for (std::string line; std::getline(lines, line);) text += "      " + line + '\n';
  }
  return text;
}

std::string Reports::summary_line(const std::vector<Marks>& all) const {
  Points sum = 0;
  Points graded = 0;
  Points full = 0;
  for (const Marks& marks : all) {
    sum += marks.points(lab_);
    graded += marks.error.empty() ? 1 : 0;
    full += marks.points(lab_) == lab_.total() ? 1 : 0;
  }
  std::string line = fmt::format("{} submissions: {} with full marks", all.size(), full);
  if (graded != std::ssize(all)) line += fmt::format(", {} not graded", std::ssize(all) - graded);
  if (graded != 0)
    line += fmt::format(", mean {} of {}", points_text((sum + graded / 2) / graded),
                        points_text(lab_.total()));
  return line + '\n';
}

void Reports::write_csv(std::ostream& out, const std::vector<Marks>& all) const {
  out << "submission,points,out_of";
  for (const std::string& name : names_) out << ',' << csv_cell(name);
  out << ",error\n";
  for (const Marks& marks : all) {
    // What was not graded must not be read as a zero.
    const auto cell = [&](Points points) { return marks.error.empty() ? points_text(points) : ""; };
    out << csv_cell(marks.submission) << ',' << cell(marks.points(lab_)) << ','
        << points_text(lab_.total());
    for (std::size_t i = 0; i < names_.size(); ++i) out << ',' << cell(earned(marks, i));
    out << ',' << csv_cell(marks.error) << '\n';
  }
}

void Reports::write_junit(std::ostream& out, const std::vector<Marks>& all) const {
  using enum JunitCase::Outcome;
  std::vector<JunitSuite> suites;
  for (const Marks& marks : all) {
    JunitSuite& suite = suites.emplace_back(JunitSuite{marks.submission});
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const Mark& mark = marks.cases[i];
      suite.cases.push_back(marks.error.empty()
                                ? JunitCase{names_[i], mark.passed ? passed : failure,
                                            headline(mark.feedback), mark.feedback}
                                : JunitCase{names_[i], error, marks.error});
    }
  }
  n2sim::write_junit(out, suites);
}

void Reports::write_json(std::ostream& out, const std::vector<Marks>& all) const {
  Document report{{"title", printable(lab_.title)}, {"out_of", points_json(lab_.total())}};
  for (const Marks& marks : all) {
    const bool graded = marks.error.empty();
    Document entry{{"name", marks.submission},
                   {"points", graded ? points_json(marks.points(lab_)) : Document()},
                   {"error", graded ? Document() : Document(marks.error)},
                   {"cases", Document::array()}};
    for (std::size_t i = 0; i < names_.size() && graded; ++i) {
      entry["cases"].push_back({{"name", names_[i]},
                                {"hidden", lab_.cases[i].hidden},
                                {"passed", marks.cases[i].passed},
                                {"points", points_json(earned(marks, i))},
                                {"out_of", points_json(lab_.cases[i].points)},
                                {"feedback", marks.cases[i].feedback}});
    }
    report["submissions"].push_back(std::move(entry));
  }
  out << report.dump(2) << '\n';
}

// There is no total, which Gradescope adds up and withholds while any case is unpublished.
void Reports::write_gradescope(std::ostream& out, const std::vector<Marks>& one) const {
  const Marks& marks = one.front();
  Document report{
      {"output", marks.error.empty() ? printable(lab_.title) : "Not graded: " + marks.error},
      {"output_format", "text"},
      {"test_name_format", "text"},
      {"test_output_format", "text"},
      {"stdout_visibility", "hidden"}};
  for (std::size_t i = 0; i < names_.size(); ++i) {
    report["tests"].push_back(
        {{"name", names_[i]},
         {"score", points_json(earned(marks, i))},
         {"max_score", points_json(lab_.cases[i].points)},
         {"status", marks.cases[i].passed ? "passed" : "failed"},
         {"output", marks.cases[i].feedback},
         {"visibility", lab_.cases[i].hidden ? "after_published" : "visible"}});
  }
  out << report.dump(2) << '\n';
}

}  // namespace n2sim::grade
