#include "waves/diagram.h"

#include <algorithm>

#include "waves/plain_text.h"

namespace n2sim {

const Diagram::Cell* Diagram::Row::cell_at(std::size_t column) const {
  const auto found = std::ranges::upper_bound(cells, column, {}, &Cell::end);
  return found != cells.end() && found->from <= column ? &*found : nullptr;
}

std::vector<Diagram::Cell> Band::cut(const Diagram::Row& row) const {
  std::vector<Diagram::Cell> parts;
  for (const Diagram::Cell& cell : row.cells) {
    if (cell.end <= from || cell.from >= end) continue;
    parts.push_back({std::max(cell.from, from), std::min(cell.end, end), cell.text});
  }
  return parts;
}

// Of even length, and in fives if they can be, which keeps the steps of an instruction together.
// The last band may take one more, so that a run's final cycle is not left on its own.
std::vector<Band> bands_of(const Diagram& diagram, std::size_t most_columns) {
  const std::size_t unit = most_columns >= 10 ? 5 : 1;
  const std::size_t units = std::max<std::size_t>((diagram.columns + unit - 2) / unit, 1);
  const std::size_t most = std::max<std::size_t>(most_columns / unit, 1);
  const std::size_t count = (units + most - 1) / most;
  const std::size_t length = (units + count - 1) / count * unit;
  std::vector<Band> bands;
  for (std::size_t from = 0; from < diagram.columns; from = bands.back().end) {
    bands.push_back({from, from + length + 1 >= diagram.columns ? diagram.columns : from + length});
  }
  return bands;
}

double column_characters(const Diagram& diagram, double margin) {
  constexpr double kMost = 10;  // a whole word in hexadecimal
  double needed = static_cast<double>(std::to_string(diagram.first + diagram.columns).size());
  needed = std::max(needed, 3.0) + margin;
  for (const Diagram::Row& row : diagram.rows) {
    for (const auto& [from, end, text] : row.cells) {
      // The last can run on past the end. The first is worth no more than a short text's room.
      if (end == diagram.columns) continue;
      const auto length = static_cast<double>(length_of(text));
      if (from == 0 && length > 5 && row.tone != Diagram::Tone::fault) continue;
      needed = std::max(needed, (length + margin) / static_cast<double>(end - from));
    }
  }
  return std::min(needed, kMost + margin);
}

std::size_t name_characters(const Diagram& diagram) {
  std::size_t longest = 0;
  for (const Diagram::Row& row : diagram.rows) longest = std::max(longest, length_of(row.name));
  return longest;
}

}  // namespace n2sim
