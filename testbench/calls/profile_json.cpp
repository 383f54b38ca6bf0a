#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "testbench/calls/profile_report.h"

namespace n2sim::calls {
namespace {

using Json = nlohmann::ordered_json;

Json node_json(const Profile& profile, const Machine& machine, const std::string& unit,
               const Profile::Node& node) {
  Json children = Json::array();
  for (const std::size_t child : node.children) {
    children.push_back(node_json(profile, machine, unit, profile.nodes()[child]));
  }
  Json json;
  json["name"] = name_of(profile.subroutines()[node.subroutine], machine);
  json["calls"] = node.calls;
  json["recursive_calls"] = node.recursive_calls;
  json["tail_called_by"] =
      node.tail_called_by == kNowhere ? Json() : Json(machine.symbol(node.tail_called_by));
  json["own_" + unit] = node.own;
  json["total_" + unit] = node.total;
  json["children"] = std::move(children);
  return json;
}

}  // namespace

Json profile_json(const Profile& profile, const Machine& machine, std::string_view unit) {
  const std::string suffix(unit);
  Json json;
  for (const Profile::Subroutine& subroutine : profile.subroutines()) {
    Json& row = json["subroutines"].emplace_back();
    row["name"] = name_of(subroutine, machine);
    row["address"] = subroutine.entry;
    row["leaf"] = subroutine.leaf;
    row["calls"] = subroutine.calls;
    row["tail_calls"] = subroutine.tail_calls;
    row["own_" + suffix] = subroutine.own;
    row["total_" + suffix] = subroutine.total;
    row["prologue_" + suffix] = subroutine.prologue;
    row["epilogue_" + suffix] = subroutine.epilogue;
    row["stack_bytes"] = subroutine.stack_bytes;
    row["stack_loads"] = subroutine.stack_loads;
    row["stack_stores"] = subroutine.stack_stores;
  }
  json["tree"] = node_json(profile, machine, suffix, profile.nodes().front());
  json["tree_cut"] = profile.tree_is_cut();
  return json;
}

void write_timeline(std::ostream& out, const Profile& profile, const Machine& machine,
                    std::string_view unit) {
  std::vector<std::string> names;
  for (const Profile::Subroutine& subroutine : profile.subroutines()) {
    names.push_back(
        Json(name_of(subroutine, machine)).dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  out << fmt::format(R"({{"otherData":{{"unit":"{}","calls_left_out":{}}},"traceEvents":[)", unit,
                     profile.spans_left_out());
  const char* separator = "\n";
  for (const Profile::Span& span : profile.spans()) {
    out << std::exchange(separator, ",\n")
        << fmt::format(R"({{"name":{},"ph":"X","ts":{},"dur":{},"pid":1,"tid":1}})",
                       names[span.subroutine], span.start, span.end - span.start);
  }
  out << "\n]}\n";
}

}  // namespace n2sim::calls
