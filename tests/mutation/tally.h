// Verilator's line and toggle counts, gathered over runs, and the holes in them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace n2sim::strength {

class Tally {
 public:
  enum class Kind { line, toggle };

  struct Score {
    std::size_t reached = 0;
    std::size_t points = 0;
  };

  // The coverage file of one run. Files are named from `root`.
  void add_run(const std::filesystem::path& counts, const std::filesystem::path& root);
  // A point that either has reached is reached.
  void add(const Tally& other);

  Score score(Kind kind) const;
  // As "FILE:LINE: what", with a signal's neighbouring bits together.
  std::vector<std::string> holes(Kind kind) const;

 private:
  struct Point {
    Kind kind = Kind::line;
    std::string file;
    int line = 0;
    std::string name;  // of a signal, or the sort of block: if, else, case
    int index = -1;    // a signal's bit, or a block's column

    auto operator<=>(const Point&) const = default;
  };

  std::map<Point, bool> reached_;
};

}  // namespace n2sim::strength
