#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "app/grade/grading.h"
#include "app/lab/catalogue.h"
#include "app/temporary_folder.h"

namespace n2sim {
namespace labs {
namespace {

std::string lab_named(const std::string& name) {
  if (const std::optional<std::string> lab = find(name)) return *lab;
  throw InputError(
      {}, fmt::format("there is no lab '{}': give one of {}", name, fmt::join(names(), ", ")));
}

void list() {
  const TemporaryFolder temporary;
  for (const std::string& name : names()) {
    const grade::Lab lab = grade::read_lab(unpack(name, temporary.path() / name));
    std::cout << fmt::format("{:<20}{}\n", name, lab.summary);
  }
  std::cout << "\nTo begin one: n2sim lab start NAME DIR\n";
}

void start(const LabOptions& options) {
  const std::string lab = lab_named(options.name);
  const Path folder = options.folder.empty() ? Path(lab) : options.folder;
  const bool is_again = started_in(folder).has_value();
  const std::vector<Path> made = hand_out(lab, folder);
  if (is_again) std::cout << "This lab was started here before. Your files are as you left them.\n";
  for (const Path& file : made) std::cout << "wrote " << (folder / file).string() << '\n';
  std::cout << fmt::format(
      "Read {}. To mark your work, go to that folder and run: n2sim lab check\n",
      (folder / "handout.md").string());
}

struct Work {
  std::string lab;
  Path folder;
};

// A single word may be either: a folder called 2 need not hold lab 2.
Work work_of(const LabOptions& options) {
  if (!options.folder.empty()) return {lab_named(options.name), options.folder};
  const Path folder = options.name.empty() ? "." : options.name;
  if (const std::optional<std::string> lab = started_in(folder)) return {*lab, folder};
  std::error_code ignored;
  if (!is_directory(folder, ignored)) return {lab_named(options.name), "."};
  throw InputError({},
                   fmt::format("no lab was started in {}: go to the lab's folder, or give both, "
                               "as in n2sim lab check NAME DIR",
                               options.name.empty() ? "this folder" : options.name));
}

// For as long as it lives, takes a prefix off all paths that go to standard output.
class ShorterPaths {
 public:
  explicit ShorterPaths(std::string prefix) : prefix_(std::move(prefix)) {}
  ShorterPaths(const ShorterPaths&) = delete;
  ShorterPaths& operator=(const ShorterPaths&) = delete;
  ~ShorterPaths() {
    std::cout.rdbuf(real_);
    std::string_view rest = held_.view();
    for (std::size_t at = 0; (at = rest.find(prefix_)) != std::string_view::npos;) {
      std::cout << rest.substr(0, at);
      rest.remove_prefix(at + prefix_.size());
    }
    std::cout << rest;
  }

 private:
  std::string prefix_;
  std::stringbuf held_;
  std::streambuf* real_ = std::cout.rdbuf(&held_);
};

ExitStatus check(const Options& options) {
  Work work = work_of(options.lab);
  std::error_code ignored;
  // The grader follows no link, but this one is the student's own.
  if (const Path real = relative(work.folder, ignored); !real.empty()) work.folder = real;
  const TemporaryFolder temporary;
  // Feedback then names the student's copy of each of the lab's programs.
  const ShorterPaths shorter(temporary.path() / "starter/");
  return grade::grade_and_report({.lab = unpack(work.lab, temporary.path()),
                                  .submissions = {work.folder},
                                  .json = options.json,
                                  .quiet = options.quiet});
}

}  // namespace
}  // namespace labs

ExitStatus lab_command(const Options& options) {
  if (options.lab.action == LabOptions::Action::check) return labs::check(options);
  options.lab.action == LabOptions::Action::start ? labs::start(options.lab) : labs::list();
  return kExitHalted;
}

}  // namespace n2sim
