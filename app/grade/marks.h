// What a submission earned.
#pragma once

#include "app/grade/lab.h"

namespace n2sim {
class Bench;
}

namespace n2sim::grade {

// All text here is valid UTF-8 with no control character but line feeds, and is of bounded length.
struct Mark {
  bool passed = false;
  std::string feedback;  // whole lines
};

struct Marks {
  std::string submission;
  std::vector<Mark> cases;  // one for each of the lab's
  std::string error;        // why it could not be graded to the end

  Points points(const Lab& lab) const;
};

struct Marking {
  Bench& bench;
  const Lab& lab;
  Path scratch;      // a folder of this process's own, for RTL
  bool show_hidden;  // or else a hidden case gets no feedback
};

std::vector<Mark> mark_submission(const Marking& marking, const Path& path);

// For the way from a worker.
std::string pack(const std::vector<Mark>& marks);
std::vector<Mark> unpack(std::string_view bytes);

}  // namespace n2sim::grade
