#include "app/grade/marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "app/grade/answers.h"
#include "app/grade/program_case.h"
#include "app/grade/rtl_case.h"
#include "waves/plain_text.h"

namespace n2sim::grade {
namespace {

// It quotes what students wrote, and goes to terminals and web pages.
std::string fit_to_show(const std::string& text) {
  constexpr std::size_t kMostLines = 40;
  constexpr std::size_t kWidest = 400;
  std::istringstream lines(text);
  std::string shown;
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (++count > kMostLines) return shown + "and more\n";
    line.resize(std::min(line.size(), 4 * kWidest));
    std::ranges::replace(line, '\t', ' ');
    shown += shortened(printable(line), kWidest) + '\n';
  }
  return shown;
}

class Marker {
 public:
  Marker(Bench& bench, const Lab& lab, Path path)
      : bench_(bench), lab_(lab), path_(std::move(path)) {}

  const std::string& feedback_on_next_case() {
    CaseOutcome outcome;
    try {
      outcome = run(lab_.cases.at(outcomes_.size()));
    } catch (const InputError& error) {
      outcome.feedback = error.what();
    } catch (const std::filesystem::filesystem_error& error) {
      outcome.feedback = render({.file = error.path1(), .message = error.code().message()});
    }
    return outcomes_.emplace_back(std::move(outcome)).feedback;
  }

 private:
  CaseOutcome run(const Case& test) {
    if (!submission_) submission_.emplace(lab_, path_);
    if (test.kind == Case::Kind::question)
      return {mark_answer(test, submission_->files_for(test).front().source)};
    if (test.kind != Case::Kind::program) return {run_rtl_case(*submission_, test)};
    return run_program_case(bench_, lab_, linked(*submission_, test), outcomes_);
  }

  // Cases that share their sources share the work of assembling, or the failure to.
  const Linked& linked(const Submission& submission, const Case& test) {
    const auto sources = [](const Case& c) {
      return std::tie(c.files, c.harness, c.include, c.setup.board);
    };
    if (linked_for_ == nullptr || sources(*linked_for_) != sources(test)) {
      linked_for_ = &test;
      link_failure_ = nullptr;
      try {
        linked_ = link(submission, test);
      } catch (const std::runtime_error&) {
        link_failure_ = std::current_exception();
      }
    }
    if (link_failure_) std::rethrow_exception(link_failure_);
    return linked_;
  }

  Bench& bench_;
  const Lab& lab_;
  Path path_;
  std::optional<Submission> submission_;
  std::vector<CaseOutcome> outcomes_;
  const Case* linked_for_ = nullptr;
  Linked linked_;
  std::exception_ptr link_failure_;
};

}  // namespace

Points Marks::points(const Lab& lab) const {
  Points sum = 0;
  for (std::size_t i = 0; i < cases.size(); ++i)
    sum += cases[i].passed ? lab.cases.at(i).points : 0;
  return sum;
}

std::vector<Mark> mark_submission(Bench& bench, const Lab& lab, const Path& path,
                                  bool show_hidden) {
  Marker marker(bench, lab, path);
  std::vector<Mark> marks;
  for (const Case& test : lab.cases) {
    const std::string& feedback = marker.feedback_on_next_case();
    Mark& mark = marks.emplace_back(Mark{.passed = feedback.empty()});
    if (mark.passed || (test.hidden && !show_hidden)) continue;
    mark.feedback = fit_to_show(feedback);
    if (!test.hint.empty()) mark.feedback += fit_to_show("hint: " + test.hint);
  }
  return marks;
}

std::string pack(const std::vector<Mark>& marks) {
  std::string bytes;
  for (const Mark& mark : marks) bytes += (mark.passed ? '+' : '-') + mark.feedback + '\0';
  return bytes;
}

std::vector<Mark> unpack(std::string_view bytes) {
  std::vector<Mark> marks;
  for (std::size_t end = 0; (end = bytes.find('\0')) != std::string::npos;
       bytes.remove_prefix(end + 1)) {
    marks.push_back({bytes[0] == '+', std::string(bytes.substr(1, end - 1))});
  }
  return marks;
}

}  // namespace n2sim::grade
