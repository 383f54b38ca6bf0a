// The sources of a student's core, gathered in a folder that holds nothing else.
#pragma once

#include "app/grade/submission.h"
#include "testbench/hdl/sources.h"

namespace n2sim::grade {

// Whether the core would be the same without the student's files.
bool replaces_nothing(const Case& test);

class RtlSources {
 public:
  // Empties `folder` first.
  RtlSources(const Submission& submission, const Case& test, Path folder);

  const hdl::Sources& sources() const { return sources_; }
  // With the paths of the originals in place of those of the copies.
  std::string with_real_paths(std::string text) const;

 private:
  void add(const Path& name, const SourceFile& file);

  Path folder_;
  hdl::Sources sources_;
  std::map<std::string, std::string> originals_;  // by name
};

}  // namespace n2sim::grade
