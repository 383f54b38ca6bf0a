#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "app/grade/grading.h"
#include "app/grade/link.h"
#include "app/grade/reports.h"
#include "app/grade/rtl_case.h"
#include "app/outputs.h"
#include "app/temporary_folder.h"
#include "app/terminal.h"
#include "app/workers.h"
#include "testbench/bench/bench.h"
#include "waves/plain_text.h"

namespace n2sim {
namespace grade {
namespace {

namespace fs = std::filesystem;

// With a slash at its end, the name of a link would be that of what it leads to.
Path without_end_slash(const Path& path) {
  std::string text = path;
  while (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

// The paths, less the folders that all of them lie in.
std::vector<Path> names_of(const std::vector<Path>& paths) {
  std::vector<Path> names;
  std::set<Path> seen;
  for (const Path& path : paths) {
    std::error_code ignored;
    if (!exists(fs::symlink_status(path, ignored)))
      throw InputError(path, "there is no such file or folder");
    names.push_back(without_end_slash(absolute(path).lexically_normal()));
    if (!seen.insert(names.back()).second) throw InputError(path, "this submission is given twice");
  }
  Path common = names.front().parent_path();
  for (const Path& name : names) {
    while (!lies_within(name.parent_path(), common)) common = common.parent_path();
  }
  for (Path& name : names) name = name.lexically_relative(common);
  return names;
}

// The folders in a submission's name are the student's, and a link among them is to be refused.
Path up_to_any_link(const Path& path, const Path& name) {
  Path folder = path.parent_path();
  for (Path rest = name.parent_path(); !rest.empty(); rest = rest.parent_path()) {
    std::error_code ignored;
    if (is_symlink(folder, ignored)) return folder;
    folder = folder.parent_path();
  }
  return path;
}

// Only a backstop, far above what the cycle limits allow: marks must not hang on a busy machine.
std::chrono::milliseconds time_limit_of(const Lab& lab) {
  using namespace std::chrono_literals;
  std::chrono::milliseconds limit = 60s;
  for (const Case& test : lab.cases) {
    limit += test.file_kind() == FileKind::rtl ? 1h : 1ms * (test.cycle_limit() / 200);
  }
  return limit;
}

void write_feedback(const Path& file, const std::string& text) {
  std::error_code ignored;
  create_directories(file.parent_path(), ignored);
  if (is_symlink(file, ignored)) fs::remove(file, ignored);  // a student may have put it there
  OutputFile output(file);
  output.stream() << text;
  output.commit();
}

class Grading {
 public:
  explicit Grading(const GradeOptions& options) : options_(options) {
    check_harnesses(lab_);
    for (const Case& test : lab_.cases) {
      if (test.file_kind() != FileKind::rtl) continue;
      check_rtl_case(lab_, test);
      if (!scratch_) scratch_.emplace();
    }
    for (const Path& path : options.submissions) paths_.push_back(without_end_slash(path));
    names_ = names_of(paths_);
    std::ranges::transform(paths_, names_, paths_.begin(), up_to_any_link);
    if (!options.gradescope.empty() && paths_.size() > 1) {
      throw InputError({}, "--gradescope takes one submission, as results.json holds only one");
    }
    open_reports();
  }

  ExitStatus run() {
    Bench bench;
    const Terminal terminal;
    show_progress();
    run_tasks({.count = paths_.size(),
               .jobs = options_.jobs == 0 ? processor_count() : options_.jobs,
               .time_limit = time_limit_of(lab_),
               .work =
                   [&](std::size_t i) {
                     return pack(mark_submission(
                         {bench, lab_, worker_folder(), options_.show_hidden}, paths_[i]));
                   },
               .take = [&](const TaskResult& result) { return take(result), true; }});
    clear_progress();
    const bool interrupted = all_.size() < paths_.size();
    while (all_.size() < paths_.size()) add({.task = all_.size(), .failure = "interrupted"});

    if (prints_ && all_.size() > 1) std::cout << reports_.summary_line(all_);
    for (const auto& [out, write] : wanted_) (reports_.*write)(*out, all_);
    outputs_.commit();
    if (!unwritten_.empty()) throw InputError(unwritten_);
    if (interrupted) return kExitInterrupted;
    const auto is_full = [&](const Marks& marks) { return marks.points(lab_) == lab_.total(); };
    return std::ranges::all_of(all_, is_full) ? kExitHalted : kExitFault;
  }

 private:
  using Write = void (Reports::*)(std::ostream&, const std::vector<Marks>&) const;

  // Before the work, so that a bad name does not waste it.
  void open_reports() {
    outputs_.protect(lab_.path);
    for (const Path& path : paths_) outputs_.protect(path);
    for (const auto& [path, write] : {std::pair<Path, Write>{options_.csv, &Reports::write_csv},
                                      {options_.junit, &Reports::write_junit},
                                      {options_.json, &Reports::write_json},
                                      {options_.gradescope, &Reports::write_gradescope}}) {
      if (path.empty()) continue;
      if (path == "-" && !std::exchange(prints_, false))
        throw InputError({}, "only one report can go to standard output");
      if (kind_of(path) != FileKind::other && exists(path)) {
        throw InputError(path, "this is named like a student's file, so no report may replace it");
      }
      wanted_.emplace_back(&outputs_.open(path), write);
    }
    std::error_code error;
    if (!options_.feedback.empty()) create_directories(options_.feedback, error);
    if (error) throw InputError(options_.feedback, "cannot make the folder: " + error.message());
  }

  const Marks& add(const TaskResult& result) {
    Marks& marks = all_.emplace_back(Marks{printable(names_[result.task].string()),
                                           unpack(result.bytes), printable(result.failure)});
    marks.cases.resize(lab_.cases.size());
    return marks;
  }

  void take(const TaskResult& result) {
    const Marks& marks = add(result);
    try {
      if (!options_.feedback.empty()) {
        write_feedback(options_.feedback / (names_[result.task].string() + ".feedback"),
                       reports_.text(marks, true));
      }
    } catch (const InputError& error) {  // one student's odd name must not stop the class
      unwritten_.push_back(error.diagnostics().front());
    }
    clear_progress();
    if (prints_) {
      std::cout << (options_.quiet ? reports_.score_line(marks)
                                   : reports_.text(marks, paths_.size() == 1))
                << std::flush;
    }
    show_progress();
  }

  Path worker_folder() const {
    return scratch_ ? scratch_->path() / std::to_string(getpid()) : Path();
  }

  void show_progress() const {
    if (shows_progress_)
      std::cerr << fmt::format("graded {} of {}; Ctrl-C stops", all_.size(), paths_.size());
  }
  void clear_progress() const {
    if (shows_progress_) std::cerr << "\r\033[K";
  }

  const GradeOptions& options_;
  Lab lab_ = read_lab(options_.lab);
  Reports reports_{lab_, options_.show_hidden};
  // It belongs to this process, as a worker that is killed cannot clear up.
  std::optional<TemporaryFolder> scratch_;
  std::vector<Path> paths_;
  std::vector<Path> names_;
  std::vector<Marks> all_;
  Outputs outputs_{std::cout};
  std::vector<std::pair<std::ostream*, Write>> wanted_;
  std::vector<Diagnostic> unwritten_;
  bool prints_ = true;
  bool shows_progress_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace

ExitStatus grade_and_report(const GradeOptions& options) { return Grading(options).run(); }

}  // namespace grade

ExitStatus grade_command(const Options& options) {
  GradeOptions wanted = options.grade;
  wanted.json = options.json;
  return grade::grade_and_report(wanted);
}

}  // namespace n2sim
