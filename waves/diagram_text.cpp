#include <fmt/ostream.h>

#include <algorithm>
#include <cmath>

#include "waves/diagram.h"
#include "waves/plain_text.h"

namespace n2sim {
namespace {

std::string padded(std::string_view text, std::size_t width) {
  const std::string kept = shortened(text, width);
  return kept + std::string(width - length_of(kept), ' ');
}

class TextDiagram {
 public:
  TextDiagram(std::ostream& out, const Diagram& diagram)
      : out_(out),
        diagram_(diagram),
        names_(std::max<std::size_t>(name_characters(diagram), 5) + 1),
        width_(static_cast<std::size_t>(std::ceil(column_characters(diagram, 1)))) {}

  void write() {
    constexpr std::size_t kLineWidth = 100;
    out_ << diagram_.title << '\n';
    for (const Band& band : bands_of(diagram_, (kLineWidth - names_) / width_ - 1)) {
      if (band.from != 0) out_ << '\n';
      std::string ruler;
      for (std::size_t column = band.from; column < band.end; ++column) {
        ruler += padded(fmt::format(" {}", diagram_.first + column), width_);
      }
      write_line("cycle", ruler);
      for (std::size_t row = 0; row < diagram_.rows.size(); ++row) {
        const auto& [name, shape, tone, cells] = diagram_.rows[row];
        if (shape == Diagram::Shape::bit) write_line(name, bit_line(row, band));
        if (shape == Diagram::Shape::bus) write_line(name, bus_line(row, band));
      }
      write_notes(band);
    }
  }

 private:
  void write_line(std::string_view name, const std::string& rest) {
    const std::string line = padded(name, names_) + rest;
    out_ << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }

  std::string bit_line(std::size_t row, const Band& band) const {
    const auto high = [&](std::size_t column) {
      return diagram_.rows[row].cell_at(column) != nullptr;
    };
    std::string line;
    for (std::size_t column = band.from; column < band.end; ++column) {
      std::string part(width_, high(column) ? '-' : '_');
      if (column != 0 && high(column) != high(column - 1)) part[0] = high(column) ? '/' : '\\';
      line += part;
    }
    return line;
  }

  std::string bus_line(std::size_t row, const Band& band) const {
    const Diagram::Row& shown = diagram_.rows[row];
    std::string line;
    for (std::size_t column = band.from; column < band.end;) {
      const Diagram::Cell* cell = shown.cell_at(column);
      const bool changes = column == 0 ? cell != nullptr : cell != shown.cell_at(column - 1);
      const std::size_t end = cell == nullptr ? column + 1 : std::min(cell->end, band.end);
      const bool pointed_at = std::ranges::count(diagram_.arrows, Diagram::Point{row, column},
                                                 &Diagram::Arrow::to) != 0;
      line += pointed_at ? '>' : changes ? '|' : ' ';
      const std::string_view text = cell == nullptr ? std::string_view() : cell->text;
      // Nothing follows the last, so it can run on.
      line += end == band.end ? shortened(text, kLongestLast)
                              : padded(text, (end - column) * width_ - 1);
      column = end;
    }
    return line;
  }

  void write_notes(const Band& band) {
    for (const auto& [column, name] : diagram_.faults) {
      if (!band.holds(column)) continue;
      write_line("", std::string((column - band.from) * width_, ' ') + "^ " + name);
    }
    for (const auto& [from, to, returns, label] : diagram_.arrows) {
      if (!band.holds(to.column)) continue;
      fmt::print(out_, "  {} --> {} = {} in cycle {}\n", text_at(from), diagram_.rows[to.row].name,
                 text_at(to), diagram_.first + to.column);
    }
  }

  std::string_view text_at(Diagram::Point point) const {
    return diagram_.rows[point.row].cell_at(point.column)->text;
  }

  static constexpr std::size_t kLongestLast = 24;

  std::ostream& out_;
  const Diagram& diagram_;
  std::size_t names_;
  std::size_t width_;
};

}  // namespace

void write_text(std::ostream& out, const Diagram& diagram) { TextDiagram(out, diagram).write(); }

}  // namespace n2sim
