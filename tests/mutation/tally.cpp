#include "tests/mutation/tally.h"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "assembler/files.h"

namespace n2sim::strength {
namespace {

// A record is C '\1KEY\2VALUE\1KEY\2VALUE...' COUNT.
std::string field(std::string_view record, std::string_view key) {
  const std::size_t found = record.find(fmt::format("\1{}\2", key));
  if (found == std::string_view::npos) {
    throw std::runtime_error(fmt::format("a coverage record has no field '{}'", key));
  }
  record.remove_prefix(found + key.size() + 2);
  return std::string(record.substr(0, std::min(record.find('\1'), record.rfind('\''))));
}

}  // namespace

void Tally::add_run(const std::filesystem::path& counts, const std::filesystem::path& root) {
  std::istringstream records(read_file(counts));
  const std::string prefix = (root / "").string();
  for (std::string record; std::getline(records, record);) {
    if (!record.starts_with("C '")) continue;
    const bool toggle = field(record, "page").starts_with("v_toggle");
    Point point{toggle ? Kind::toggle : Kind::line, field(record, "f"),
                std::stoi(field(record, "l")), field(record, "o")};
    if (point.file.starts_with(prefix)) point.file.erase(0, prefix.size());
    if (!toggle) {
      point.index = std::stoi(field(record, "n"));
    } else if (point.name.ends_with(']')) {
      const std::size_t bracket = point.name.rfind('[');
      point.index = std::stoi(point.name.substr(bracket + 1));
      point.name.erase(bracket);
    }
    // Verilator counts changes either way, and a bit that is always 1 changes once, at power-up.
    const std::uint64_t count = std::stoull(record.substr(record.rfind(' ')));
    reached_[point] |= std::cmp_greater_equal(count, (toggle ? 2 : 1));
  }
}

void Tally::add(const Tally& other) {
  for (const auto& [point, reached] : other.reached_) reached_[point] |= reached;
}

Tally::Score Tally::score(Kind kind) const {
  Score score;
  for (const auto& [point, reached] : reached_) {
    if (point.kind != kind) continue;
    ++score.points;
    if (reached) ++score.reached;
  }
  return score;
}

std::vector<std::string> Tally::holes(Kind kind) const {
  std::vector<std::string> holes;
  Point next;  // the one that would lengthen the last hole
  int first_bit = 0;
  for (const auto& [point, reached] : reached_) {
    if (point.kind != kind || reached) continue;
    std::string what = point.name;
    if (kind == Kind::line) {
      what = fmt::format("this '{}' is never taken", point.name);
    } else if (point == next) {
      holes.pop_back();
      what += fmt::format("[{}:{}]", point.index, first_bit);
    } else if (point.index >= 0) {
      first_bit = point.index;
      what += fmt::format("[{}]", point.index);
    }
    holes.push_back(fmt::format("{}:{}: {}", point.file, point.line, what));
    next = point;
    ++next.index;
  }
  return holes;
}

}  // namespace n2sim::strength
