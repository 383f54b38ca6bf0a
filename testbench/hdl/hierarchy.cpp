#include "testbench/hdl/hierarchy.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t kMaxShown = 200;
  std::string text;
  for (const std::string& name : names) {
    if (text.size() > kMaxShown) return printable(text) + ", ...";
    text += (text.empty() ? "" : ", ") + name;
  }
  return printable(text);
}

}  // namespace

std::string choose_top(const std::vector<Unit>& units, const std::string& wanted) {
  std::set<std::string> with_ports;
  std::set<std::string> used;
  for (const Unit& unit : units) {
    if (!wanted.empty() && unit.name == wanted) return wanted;
    if (!unit.has_ports) continue;
    with_ports.insert(unit.name);
    std::ranges::copy_if(unit.uses, std::inserter(used, used.end()),
                         [&](const std::string& name) { return name != unit.name; });
  }
  if (with_ports.empty()) throw InputError("", "the sources have no module or entity with ports");
  if (!wanted.empty()) {
    throw InputError("", fmt::format("--top names '{}', but the sources have only {}", wanted,
                                     listed(with_ports)));
  }
  std::set<std::string> tops = with_ports;
  std::erase_if(tops, [&](const std::string& name) { return used.contains(name); });
  if (tops.size() == 1) return *tops.begin();
  throw InputError("", fmt::format("the top could be any of {}: choose one with --top",
                                   listed(tops.empty() ? with_ports : tops)));
}

std::set<std::string> needed_units(const std::vector<Unit>& units, const std::string& top,
                                   const SourceSet& sources) {
  std::map<std::string, std::vector<const Unit*>> by_name;
  for (const Unit& unit : units) by_name[unit.name].push_back(&unit);
  std::set<std::string> needed;
  for (std::vector<std::string> open{top}; !open.empty();) {
    const auto found = by_name.find(open.back());
    open.pop_back();
    if (found == by_name.end() || !needed.insert(found->first).second) continue;
    const Unit& first = *found->second.front();
    for (const Unit* unit : found->second) {
      open.insert(open.end(), unit->uses.begin(), unit->uses.end());
      // The same place twice is a file that was both given and included.
      if (unit->place.file == first.place.file && unit->place.line == first.place.line) continue;
      Diagnostic note = sources.diagnostic(first.place, "the other is here");
      note.severity = Severity::note;
      throw InputError(
          {sources.diagnostic(unit->place, fmt::format("'{}' is defined twice", unit->name)),
           note});
    }
  }
  return needed;
}

}  // namespace n2sim::hdl
