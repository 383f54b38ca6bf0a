#include <fmt/ostream.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <map>

#include "waves/diagram.h"

namespace n2sim {
namespace {

// WaveDrom takes <b> and its like as markup, unless a zero-width space breaks them up.
std::string wavedrom_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c == '<' ? R"(\u003c\u200b)" : std::string(1, c);
  }
  return quoted + '"';
}

std::string wave_string(const Diagram::Row& row, std::size_t columns) {
  if (row.shape == Diagram::Shape::clock) return "p" + std::string(columns - 1, '.');
  const bool bit = row.shape == Diagram::Shape::bit;
  const char active = bit ? '1' : "=549"[static_cast<std::size_t>(row.tone)];
  std::string wave;
  for (std::size_t column = 0; column < columns; ++column) {
    const Diagram::Cell* cell = row.cell_at(column);
    const char idle = bit ? '0' : 'z';
    wave += column != 0 && cell == row.cell_at(column - 1) ? '.' : cell != nullptr ? active : idle;
  }
  return wave;
}

// A node's name is one character, which WaveDrom hides if it is a capital. These are the Latin
// ones, then the Cyrillic, Armenian, Cherokee and Glagolitic. Empty once they have run out.
std::string node_name(std::size_t index) {
  constexpr std::array<std::pair<unsigned, unsigned>, 5> kCapitals{
      {{'A', 26}, {0x400, 48}, {0x531, 38}, {0x13a0, 85}, {0x2c00, 47}}};
  for (const auto& [first, count] : kCapitals) {
    if (index >= count) {
      index -= count;
    } else {
      return first == 'A' ? std::string(1, static_cast<char>(first + index))
                          : fmt::format("\\u{:04x}", first + index);
    }
  }
  return {};
}

}  // namespace

void write_wavedrom(std::ostream& out, const Diagram& diagram) {
  std::map<Diagram::Point, std::string> nodes;
  const auto node_at = [&](Diagram::Point point) {
    return nodes.try_emplace(point, node_name(nodes.size())).first->second;
  };
  std::vector<std::string> edges;
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    if (node_name(nodes.size() + 1).empty()) break;
    const std::string from = node_at(arrow.from);
    edges.push_back(fmt::format("\"{}~>{} {}\"", from, node_at(arrow.to), arrow.label));
  }

  std::vector<std::string> signals;
  for (std::size_t i = 0; i < diagram.rows.size(); ++i) {
    const Diagram::Row& row = diagram.rows[i];
    std::string signal = fmt::format(R"({{"name": {}, "wave": "{}")", wavedrom_string(row.name),
                                     wave_string(row, diagram.columns));
    if (row.shape == Diagram::Shape::bus) {
      std::vector<std::string> texts;
      texts.reserve(row.cells.size());
      for (const Diagram::Cell& cell : row.cells) texts.push_back(wavedrom_string(cell.text));
      signal += fmt::format(R"(, "data": [{}])", fmt::join(texts, ", "));
    }
    std::string names;
    std::size_t column = 0;
    for (const auto& [point, name] : nodes) {
      if (point.row != i) continue;
      names += std::string(point.column - column, '.') + name;
      column = point.column + 1;
    }
    if (!names.empty()) signal += fmt::format(R"(, "node": "{}")", names);
    signals.push_back(signal + "}");
  }

  std::vector<std::string> faults;
  faults.reserve(diagram.faults.size());
  for (const auto& [column, name] : diagram.faults) {
    faults.push_back(fmt::format("{} in cycle {}", name, diagram.first + column));
  }
  constexpr double kCharactersPerScale = 5.5;
  fmt::print(out,
             "{{\n  \"signal\": [\n    {}\n  ],\n  \"edge\": [{}],\n"
             "  \"head\": {{\"text\": {}, \"tock\": {}}},\n  \"foot\": {{\"text\": {}}},\n"
             "  \"config\": {{\"hscale\": {:.0f}}}\n}}\n",
             fmt::join(signals, ",\n    "), fmt::join(edges, ", "), wavedrom_string(diagram.title),
             diagram.first, wavedrom_string(fmt::to_string(fmt::join(faults, "; "))),
             std::ceil(column_characters(diagram, 1) / kCharactersPerScale));
}

}  // namespace n2sim
