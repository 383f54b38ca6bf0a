// A student's file or folder: which of its files the lab wants, and what may be read for it.
#pragma once

#include "app/grade/lab.h"

namespace n2sim::grade {

// Both paths must be canonical.
bool lies_within(const Path& path, const Path& folder);

// Not the student's mistake, or not surely so: there is then no mark, rather than a zero.
struct Ungradable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Everything here throws Ungradable, or InputError with words for the student.
class Submission {
 public:
  Submission(const Lab& lab, const Path& path);

  // Each under its own path, with the name by which the lab knows it.
  struct File {
    std::string name;
    SourceFile source;
    bool by_pattern = false;  // the lab does not name it
  };
  std::vector<File> files_for(const Case& test) const;

  bool is_folder() const { return is_folder_; }
  // Whether the file is the student's own, once links have been followed.
  bool owns(const Path& file) const;
  bool is_harness(const Path& file) const;  // of any case
  // Adds to `total`, which has a limit.
  static void check_size(const Path& file, std::uintmax_t& total);

 private:
  void survey();
  int likeness(const Path& file, const Path& wanted) const;
  std::vector<Path> find(const Path& wanted) const;
  [[noreturn]] void lacks(const Path& wanted) const;
  SourceFile read(const Path& file, std::uintmax_t& total) const;

  const Lab& lab_;
  Path path_;
  Path root_;  // canonical
  bool is_folder_ = false;
  std::vector<Path> withheld_;  // the lab's own, should they lie within the root
  std::vector<Path> files_;
};

}  // namespace n2sim::grade
