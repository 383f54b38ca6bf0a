#include <fmt/ostream.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "waves/diagram.h"
#include "waves/plain_text.h"

namespace n2sim {
namespace {

// In pixels.
constexpr int kMargin = 12;
constexpr int kTitleHeight = 26;
constexpr int kRulerHeight = 18;
constexpr int kWaveHeight = 20;
constexpr int kGap = 14;
constexpr int kBandGap = 18;
constexpr int kSlope = 3;
constexpr int kWaveWidth = 1030;     // at most, give or take a cycle
constexpr double kCharacter = 7.3;   // of 12 px monospace
constexpr double kTextMargin = 1.5;  // in characters

constexpr std::string_view kInk = "#24292f";
constexpr std::string_view kFaultInk = "#c01c28";
constexpr std::string_view kCallInk = "#b45309";
constexpr std::string_view kReturnInk = "#1558c0";
constexpr std::array kFills{"#f3f4f6", "#dcebfb", "#fff0cf", "#fddede"};  // by tone

int pixels_of(std::size_t characters) {
  return static_cast<int>(std::ceil(static_cast<double>(characters) * kCharacter));
}

// With attributes and no style sheet or markers, which word processors and LaTeX tools drop.
class SvgDiagram {
 public:
  SvgDiagram(std::ostream& out, const Diagram& diagram)
      : out_(out),
        diagram_(diagram),
        left_(2 * kMargin + pixels_of(name_characters(diagram))),
        column_(std::max(36, static_cast<int>(std::ceil(column_characters(diagram, kTextMargin) *
                                                        kCharacter)))) {}

  void write() {
    const std::vector<Band> bands = bands_of(diagram_, kWaveWidth / column_);
    const int band_height = y_of(diagram_.rows.size()) + kBandGap;
    int width = 2 * kMargin + pixels_of(length_of(diagram_.title) + 4);
    for (const Band& band : bands) {
      band_ = band;
      width = std::max(width, x_of(band.end) + overhang() + kMargin);
    }
    const int height = kMargin + kTitleHeight + static_cast<int>(bands.size()) * band_height;
    fmt::print(out_,
               R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )svg"
               R"svg(viewBox="0 0 {0} {1}" font-family="DejaVu Sans Mono, Menlo, Consolas, )svg"
               R"svg(monospace" font-size="12" fill="{2}">
<title>{3}</title>
<rect width="{0}" height="{1}" fill="#fff"/>
<text x="{4}" y="{5}" font-size="13" font-weight="bold">{3}</text>
)svg",
               width, height, kInk, xml_text(diagram_.title), kMargin, kMargin + 12);
    int top = kMargin + kTitleHeight;
    for (const Band& band : bands) {
      band_ = band;
      fmt::print(out_, "<g transform=\"translate(0.5 {}.5)\">\n", top);
      draw_band();
      out_ << "</g>\n";
      top += band_height;
    }
    out_ << "</svg>\n";
  }

 private:
  int x_of(std::size_t column) const {
    return left_ + static_cast<int>(column - band_.from) * column_;
  }
  static int y_of(std::size_t row) {
    return kRulerHeight + static_cast<int>(row) * (kWaveHeight + kGap);
  }

  // The room past a band's end for values that have only just begun.
  int overhang() const {
    constexpr std::size_t kLongest = 22;
    int most = 0;
    for (const Diagram::Row& row : diagram_.rows) {
      const Diagram::Cell* cell = row.cell_at(band_.end - 1);
      if (cell == nullptr) continue;
      const int needed = pixels_of(std::min(length_of(cell->text), kLongest) + 1);
      most = std::max(most, x_of(std::max(cell->from, band_.from)) + needed - x_of(band_.end));
    }
    return most;
  }

  void text(int x, int y, std::string_view anchor, std::string_view words,
            std::string_view style = "") {
    fmt::print(out_, "<text x=\"{}\" y=\"{}\" text-anchor=\"{}\"{}>{}</text>\n", x, y, anchor,
               style, xml_text(words));
  }

  void path(std::string_view points, std::string_view stroke, std::string_view fill = "none",
            std::string_view style = "") {
    fmt::print(out_, "<path d=\"{}\" stroke=\"{}\" fill=\"{}\"{}/>\n", points, stroke, fill, style);
  }

  // Values go last, so that no line crosses them out.
  void draw_band() {
    right_ = x_of(band_.end) + overhang();
    draw_ruler();
    for (std::size_t i = 0; i < diagram_.rows.size(); ++i) {
      const Diagram::Row& row = diagram_.rows[i];
      text(left_ - kMargin, y_of(i) + 14, "end", row.name);
      if (row.shape == Diagram::Shape::clock) draw_clock(y_of(i));
      if (row.shape == Diagram::Shape::bit) draw_bit(row, y_of(i));
      if (row.shape == Diagram::Shape::bus) draw_bus(row, y_of(i));
    }
    for (const Diagram::Fault& fault : diagram_.faults) draw_fault(fault);
    for (const Diagram::Arrow& arrow : diagram_.arrows) draw_arrow(arrow);
    for (std::size_t i = 0; i < diagram_.rows.size(); ++i) {
      if (diagram_.rows[i].shape == Diagram::Shape::bus) draw_values(diagram_.rows[i], y_of(i));
    }
  }

  void draw_ruler() {
    constexpr std::string_view kGrey = R"( font-size="11" fill="#656d76")";
    text(left_ - kMargin, 10, "end", "cycle", kGrey);
    std::string lines;
    for (std::size_t column = band_.from; column <= band_.end; ++column) {
      lines += fmt::format("M{} 0V{}", x_of(column), y_of(diagram_.rows.size()) - kGap / 2);
      if (column == band_.end) break;
      text(x_of(column) + column_ / 2, 10, "middle", std::to_string(diagram_.first + column),
           kGrey);
    }
    path(lines, "#e4e7eb");
  }

  void draw_clock(int y) {
    std::string points = fmt::format("M{} {}", left_, y + kWaveHeight);
    for (std::size_t column = band_.from; column < band_.end; ++column) {
      points += fmt::format("V{}h{}V{}H{}", y + 4, column_ / 2, y + kWaveHeight, x_of(column + 1));
    }
    path(points, kInk);
  }

  void draw_bit(const Diagram::Row& row, int y) {
    path(fmt::format("M{} {}H{}", left_, y + kWaveHeight, right_), kInk);
    for (const Diagram::Cell& cell : band_.cut(row)) {
      // A pixel lower than the line, to cover it.
      path(fmt::format("M{} {}V{}H{}V{}", x_of(cell.from), y + kWaveHeight + 0.5, y + 2,
                       end_of(cell), y + kWaveHeight + 0.5),
           kInk, kFills.at(static_cast<std::size_t>(row.tone)));
    }
  }

  int end_of(const Diagram::Cell& cell) const {
    return cell.end == band_.end ? right_ : x_of(cell.end);
  }

  // An end is open where the value may go on beyond the band.
  void draw_bus(const Diagram::Row& row, int y) {
    const int middle = y + kWaveHeight / 2;
    path(fmt::format("M{} {}H{}", left_, middle, right_), "#9aa1a9");
    for (const Diagram::Cell& cell : band_.cut(row)) {
      const bool begins = cell.from != 0 && row.cell_at(cell.from)->from == cell.from;
      const bool ends = cell.end != band_.end;
      const int from = x_of(cell.from);
      const int to = end_of(cell);
      const int near = from + (begins ? kSlope : 0);
      const int far = to - (ends ? kSlope : 0);
      const auto outline = [&](char left_move, char right_move) {
        return fmt::format("M{0} {1}{7}{2} {3}H{4}{8}{5} {1}{8}{4} {6}H{2}{7}{0} {1}", from, middle,
                           near, y, far, to, y + kWaveHeight, left_move, right_move);
      };
      const char* fill = kFills.at(static_cast<std::size_t>(row.tone));
      if (!begins || !ends) path(outline('L', 'L'), "none", std::exchange(fill, "none"));
      path(outline(begins ? 'L' : 'M', ends ? 'L' : 'M'), kInk, fill);
    }
  }

  void draw_values(const Diagram::Row& row, int y) {
    for (const Diagram::Cell& cell : band_.cut(row)) {
      const int from = x_of(cell.from);
      const auto room = static_cast<std::size_t>((end_of(cell) - from - 4) / kCharacter);
      const std::string value = shortened(cell.text, room);
      // At the left of a long cell, where it changed and where no arrow passes.
      const int middle = std::min((from + end_of(cell)) / 2,
                                  from + 2 * kSlope + 4 + pixels_of(length_of(value)) / 2);
      const auto within = [&](std::size_t column) {
        return column > cell.from && column < cell.end;
      };
      if (std::ranges::any_of(diagram_.faults, within, &Diagram::Fault::column) ||
          std::ranges::any_of(diagram_.arrows, within,
                              [](const auto& arrow) { return arrow.to.column; })) {
        const int half = pixels_of(length_of(value)) / 2;
        path(fmt::format("M{} {}h{}v14H{}z", middle - half, y + 3, 2 * half, middle - half), "none",
             kFills.at(static_cast<std::size_t>(row.tone)));
      }
      text(middle, y + 14, "middle", value);
    }
  }

  void draw_fault(const Diagram::Fault& fault) {
    if (!band_.holds(fault.column)) return;
    const int x = x_of(fault.column);
    const int bottom = y_of(diagram_.rows.size()) + 6;
    path(fmt::format("M{} 0V{}", x, bottom), kFaultInk, "none",
         R"( stroke-width="1.5" stroke-dasharray="4 3")");
    const bool fits_left = x - kMargin > pixels_of(length_of(fault.name));
    text(x + (fits_left ? -5 : 5), bottom, fits_left ? "end" : "start", fault.name,
         fmt::format(R"( font-weight="bold" fill="{}")", kFaultInk));
  }

  // Along the gap under its instruction, then down the edge between two cycles.
  void draw_arrow(const Diagram::Arrow& arrow) {
    const auto& [from, to, returns, label] = arrow;
    if (from.column >= band_.end || to.column < band_.from) return;
    const std::string_view ink = returns ? kReturnInk : kCallInk;
    const int start = y_of(from.row) + kWaveHeight;
    const int level = start + kGap / 2;
    // Within a cycle it goes straight down, clear of one that ends on the same edge.
    const bool straight = from.column == to.column;
    const int inset = straight ? 6 : 0;
    std::string points = fmt::format("M{} {}", left_, level);
    if (band_.holds(from.column)) {
      const int x = x_of(from.column) + (straight ? inset : kGap + 4);
      fmt::print(out_, "<circle cx=\"{}\" cy=\"{}\" r=\"3\" fill=\"{}\"/>\n", x, start, ink);
      points = fmt::format("M{} {}V{}", x, start, level);
    }
    constexpr std::string_view kArrowStyle = R"( stroke-width="1.8" stroke-linejoin="round")";
    if (!band_.holds(to.column))
      return path(fmt::format("{}H{}", points, right_), ink, "none", kArrowStyle);

    const int x = x_of(to.column) + inset;
    const int tip = y_of(to.row) + (straight ? 2 : 5);
    path(fmt::format("{}H{}V{}", points, x, tip - 8), ink, "none", kArrowStyle);
    path(fmt::format("M{} {}l-4.5 -10h9z", x, tip), "none", ink);
    // In the gap above its row, on the side that the arrow leaves free.
    const bool fits_right = x + pixels_of(length_of(label)) < right_ + kMargin;
    const bool shares_gap = to.row == from.row + 1;
    const int left = shares_gap ? x_of(std::max(from.column, band_.from)) + kGap : x - 8;
    text(fits_right ? x + 8 : left, y_of(to.row) - 3, fits_right ? "start" : "end", label,
         fmt::format(R"( font-size="10" font-weight="bold" fill="{}")", ink));
  }

  std::ostream& out_;
  const Diagram& diagram_;
  int left_;
  int column_;
  Band band_;  // that is being drawn
  int right_ = 0;
};

}  // namespace

void write_svg(std::ostream& out, const Diagram& diagram) { SvgDiagram(out, diagram).write(); }

}  // namespace n2sim
