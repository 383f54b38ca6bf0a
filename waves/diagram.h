// A timing diagram as a value, and the three ways of drawing it.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "testbench/bench/window.h"

namespace n2sim {

// Its columns are cycles, counted from the first. All its text is printable().
struct Diagram {
  enum class Shape { clock, bit, bus };
  enum class Tone { plain, code, link, fault };

  // A bit is high, and a bus has a value, wherever there is a cell.
  struct Cell {
    std::size_t from = 0;
    std::size_t end = 0;
    std::string text;
  };
  struct Row {
    std::string name;
    Shape shape = Shape::bus;
    Tone tone = Tone::plain;
    std::vector<Cell> cells;

    const Cell* cell_at(std::size_t column) const;
  };
  struct Point {
    std::size_t row = 0;
    std::size_t column = 0;

    auto operator<=>(const Point&) const = default;
  };
  // From an instruction to the edge, in a lower row, at which it has changed a register.
  struct Arrow {
    Point from;
    Point to;
    bool returns = false;
    std::string label;
  };
  struct Fault {
    std::size_t column = 0;
    std::string name;
  };

  std::string title;
  Cycle first = 0;
  std::size_t columns = 0;
  std::vector<Row> rows;
  std::vector<Arrow> arrows;
  std::vector<Fault> faults;
};

// A long diagram is drawn as bands, one below another, like the staves of a score.
struct Band {
  std::size_t from = 0;
  std::size_t end = 0;

  bool holds(std::size_t column) const { return column >= from && column < end; }
  // The parts of a row's cells that lie within it.
  std::vector<Diagram::Cell> cut(const Diagram::Row& row) const;
};

std::vector<Band> bands_of(const Diagram& diagram, std::size_t most_columns);

// The characters that a column needs for each text to fit with `margin` to spare, within reason.
double column_characters(const Diagram& diagram, double margin);
std::size_t name_characters(const Diagram& diagram);

void write_svg(std::ostream& out, const Diagram& diagram);
void write_wavedrom(std::ostream& out, const Diagram& diagram);
void write_text(std::ostream& out, const Diagram& diagram);

}  // namespace n2sim
