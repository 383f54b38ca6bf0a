// Which modules or entities use which: enough to choose the top and to leave testbenches out.
#pragma once

#include <set>

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

struct Unit {
  std::string name;
  Place place;
  bool has_ports = false;
  std::set<std::string> uses;
};

// `wanted` if there is such a unit. If it is empty, the one unit with ports that no other such
// uses.
std::string choose_top(const std::vector<Unit>& units, const std::string& wanted);

// The names that `top` needs, and its own. Throws if one of them is defined in two places.
std::set<std::string> needed_units(const std::vector<Unit>& units, const std::string& top,
                                   const SourceSet& sources);

}  // namespace n2sim::hdl
