#include "app/commands.h"
#include "app/option_groups.h"

namespace n2sim {

void define_grade(CLI::App& command, Options& options) {
  GradeOptions& grade = options.grade;
  add_path(command, "lab", "The lab file", grade.lab)->required();
  command.add_option("submissions", "Each a student's file or folder")
      ->required()
      ->expected(1, -1)
      ->allow_extra_args()
      ->type_name("PATH")
      ->each([&](const std::string& path) { grade.submissions.emplace_back(path); });
  add_path(command, "--csv", "A gradebook", grade.csv);
  add_path(command, "--junit", "JUnit XML", grade.junit);
  add_path(command, "--gradescope", "Gradescope's results.json, for one submission",
           grade.gradescope);
  add_path(command, "--json", "All the results", options.json);
  add_path(command, "--feedback", "A text file for each submission", grade.feedback)
      ->type_name("DIR");
  command.add_flag("--show-hidden", grade.show_hidden,
                   "Give the names and feedback of hidden cases");
  command.add_flag("-q,--quiet", grade.quiet, "One line for each submission");
  add(command, "-j,--jobs", "N", "Submissions at a time (default: one for each processor)",
      [&](const std::string& text) {
        grade.jobs = static_cast<unsigned>(to_number("--jobs", text, 256));
      });
}

}  // namespace n2sim
