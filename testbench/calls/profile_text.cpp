#include <fmt/format.h>

#include <algorithm>

#include "testbench/calls/profile_report.h"

namespace n2sim::calls {
namespace {

void add_tree(std::string& text, const Profile& profile, const Machine& machine,
              const Profile::Node& node) {
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "{:>10} {:>12} {:>12}  {:{}}{}",
                 node.depth == 0 ? "-" : fmt::to_string(node.calls), node.own, node.total, "",
                 2 * node.depth, name_of(profile.subroutines()[node.subroutine], machine));
  if (node.tail_called_by != kNowhere) {
    fmt::format_to(out, " (tail call from {})", machine.symbol(node.tail_called_by));
  }
  if (node.recursive_calls != 0) fmt::format_to(out, " ({} recursive)", node.recursive_calls);
  text += '\n';
  for (const std::size_t child : node.children) {
    add_tree(text, profile, machine, profile.nodes()[child]);
  }
}

void add_table(std::string& text, const Profile& profile, const Machine& machine) {
  std::vector<Profile::Subroutine> rows = profile.subroutines();
  std::ranges::stable_sort(rows, std::greater{}, &Profile::Subroutine::total);
  const auto add_row = [&](const auto&... cells) {
    fmt::format_to(std::back_inserter(text),
                   "{:>10} {:>7} {:>11} {:>11} {:>9} {:>9} {:>7} {:>8} {:>8}  {:<4}  {}\n",
                   cells...);
  };
  add_row("calls", "tail", "own", "total", "prologue", "epilogue", "frame", "loads", "stores",
          "leaf", "subroutine");
  for (const Profile::Subroutine& row : rows) {
    add_row(row.calls, row.tail_calls, row.own, row.total, row.prologue, row.epilogue,
            row.stack_bytes, row.stack_loads, row.stack_stores, row.leaf ? "yes" : "no",
            name_of(row, machine));
  }
}

}  // namespace

std::string name_of(const Profile::Subroutine& subroutine, const Machine& machine) {
  const std::string symbol = machine.symbol(subroutine.entry);
  return subroutine.handler ? "handler at " + symbol : symbol;
}

std::string profile_text(const Profile& profile, const Machine& machine, std::string_view unit) {
  std::string text = fmt::format("call tree, in {}:\n{:>10} {:>12} {:>12}  subroutine\n", unit,
                                 "calls", "own", "total");
  add_tree(text, profile, machine, profile.nodes().front());
  if (profile.tree_is_cut()) {
    text += fmt::format("the tree is cut at {} paths and {} levels: the rest counts as own time\n",
                        Profile::kMaxNodes, Profile::kMaxTreeDepth);
  }
  text += fmt::format("subroutines, in {}; frame in bytes; loads and stores on the stack:\n", unit);
  add_table(text, profile, machine);
  return text;
}

}  // namespace n2sim::calls
