// Marks as text, and in the formats that gradebooks and servers read.
#pragma once

#include <ostream>

#include "app/grade/marks.h"

namespace n2sim::grade {

class Reports {
 public:
  Reports(const Lab& lab, bool show_hidden);

  std::string score_line(const Marks& marks) const;
  std::string text(const Marks& marks, bool with_passes) const;
  std::string summary_line(const std::vector<Marks>& all) const;

  void write_csv(std::ostream& out, const std::vector<Marks>& all) const;
  void write_junit(std::ostream& out, const std::vector<Marks>& all) const;
  void write_json(std::ostream& out, const std::vector<Marks>& all) const;
  void write_gradescope(std::ostream& out, const std::vector<Marks>& one) const;

 private:
  Points earned(const Marks& marks, std::size_t i) const {
    return marks.cases[i].passed ? lab_.cases[i].points : 0;
  }

  const Lab& lab_;
  std::vector<std::string> names_;  // of the cases, as far as they may be shown
};

}  // namespace n2sim::grade
