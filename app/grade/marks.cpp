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
  constexpr std::size_t kMostLines = 60;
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

// Cases that share their sources share the work of building them, or the failure to.
template <class Built>
class Latest {
 public:
  template <class Build>
  const Built& get(const Case& test, Build build) {
    const auto sources = [](const Case& c) {
      return std::tie(c.files, c.harness, c.include, c.rtl, c.top, c.setup.board, c.setup.core);
    };
    if (test_ == nullptr || sources(*test_) != sources(test)) {
      test_ = &test;
      built_.reset();
      try {
        built_.emplace(build());
      } catch (const std::runtime_error&) {
        failure_ = std::current_exception();
      }
    }
    if (!built_) std::rethrow_exception(failure_);
    return *built_;
  }

 private:
  const Case* test_ = nullptr;
  std::optional<Built> built_;
  std::exception_ptr failure_;
};

class Marker {
 public:
  Marker(const Marking& marking, Path path) : marking_(marking), path_(std::move(path)) {}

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
    const Submission& submission = submission_ ? *submission_ : submission_.emplace(lab_, path_);
    if (test.kind == Case::Kind::question)
      return {mark_answer(test, submission.files_for(test).front().source)};
    if (test.kind == Case::Kind::program) {
      const Linked& linked = linked_.get(test, [&] { return link(submission, test); });
      return run_program_case(marking_.bench, lab_, linked, outcomes_);
    }
    const StudentCore& core =
        core_.get(test, [&] { return StudentCore(submission, test, marking_.scratch); });
    return {core.check(marking_.bench, test)};
  }

  const Marking& marking_;
  const Lab& lab_ = marking_.lab;
  Path path_;
  std::optional<Submission> submission_;
  std::vector<CaseOutcome> outcomes_;
  Latest<Linked> linked_;
  Latest<StudentCore> core_;
};

}  // namespace

Points Marks::points(const Lab& lab) const {
  Points sum = 0;
  for (std::size_t i = 0; i < cases.size(); ++i)
    sum += cases[i].passed ? lab.cases.at(i).points : 0;
  return sum;
}

std::vector<Mark> mark_submission(const Marking& marking, const Path& path) {
  Marker marker(marking, path);
  std::vector<Mark> marks;
  for (const Case& test : marking.lab.cases) {
    const std::string& feedback = marker.feedback_on_next_case();
    Mark& mark = marks.emplace_back(Mark{.passed = feedback.empty()});
    if (mark.passed || (test.hidden && !marking.show_hidden)) continue;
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
