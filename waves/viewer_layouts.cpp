#include "waves/viewer_layouts.h"

#include <fmt/ostream.h>

#include <algorithm>
#include <cmath>

#include "waves/wave_writer.h"

namespace n2sim {
namespace {

enum class Radix { plain, decimal, hex };  // plain is one bit or text
enum class Colour { normal = 0, red = 1, orange = 2, yellow = 3, violet = 7 };  // as in GTKWave

struct Lane {
  std::string_view signal;
  Radix radix = Radix::plain;
  Colour colour = Colour::normal;
  std::string_view scope;  // if not the group's
  unsigned width = 0;      // as the trace has it
};

struct Group {
  std::string title;
  std::string_view scope;
  bool open = true;
  std::vector<Lane> lanes;
};

void add_core(std::vector<Group>& groups, std::string_view scope, CoreKind core) {
  using enum Radix;
  using enum Colour;
  Group main{std::string(scope), scope};
  if (core == CoreKind::f) {
    main.lanes = {{"pc_source", plain, violet},   {"instr_address", hex, orange},
                  {"F", plain, yellow},           {"D", plain, yellow},
                  {"E", plain, yellow},           {"M", plain, yellow},
                  {"A", plain, yellow},           {"stall_cause", plain, violet},
                  {"flush_cause", plain, violet}, {"link_write", plain, orange},
                  {"r31_ra", hex, orange}};
  } else {
    // From the top down, the way that a return address goes: PC, PC_Temp, RY, r31, RA.
    main.lanes = {{"instruction", plain, yellow},
                  {"step_name"},
                  {"transfer", plain, yellow},
                  {"pc_source", plain, violet},
                  {"PC", hex, orange},
                  {"PC_Temp", hex, orange},
                  {"RY", hex, orange},
                  {"link_write", plain, orange},
                  {"r31_ra", hex, orange},
                  {"RA", hex, orange}};
  }
  main.lanes.insert(main.lanes.end(), {{"r27_sp", hex}, {"stack_push"}, {"stack_pop"}});
  groups.push_back(main);
  groups.push_back({main.title + "_operands",
                    scope,
                    false,
                    {{"IR", hex}, {"RB", hex}, {"RZ", hex}, {"RM", hex}}});
  groups.push_back({main.title + "_data_bus",
                    scope,
                    false,
                    {{"data_read"},
                     {"data_write"},
                     {"data_address", hex},
                     {"data_byteenable", hex},
                     {"data_writedata", hex}}});
}

void keep_traced(Group& group, const std::vector<WaveVariable>& variables) {
  std::vector<Lane> kept;
  for (Lane lane : group.lanes) {
    if (lane.scope.empty()) lane.scope = group.scope;
    for (const auto& [scope, name, width] : variables) {
      lane.width = width;
      if (scope == lane.scope && name == lane.signal) kept.push_back(lane);
    }
  }
  group.lanes = kept;
}

// With no probe to show, what was expected stands above the top level of the user's own signals.
void add_user_core(std::vector<Group>& groups, const std::vector<WaveVariable>& variables) {
  constexpr std::size_t kMostLanes = 40;
  auto variable = std::ranges::find(variables, "expected", &WaveVariable::scope);
  const auto add_scope = [&](std::string title, Colour colour) {
    if (variable == variables.end()) return;
    Group& group = groups.emplace_back(Group{std::move(title), variable->scope});
    for (; variable != variables.end() && variable->scope == group.scope; ++variable) {
      const bool in_memory =
          variable->name.contains('[') ||
          variable->name.substr(variable->name.rfind('_') + 1).find_first_not_of("0123456789") ==
              std::string::npos;
      if (group.lanes.size() == kMostLanes || in_memory) continue;
      group.lanes.push_back(
          {variable->name, variable->width > 1 ? Radix::hex : Radix::plain, colour});
    }
  };
  add_scope("expected", Colour::yellow);
  add_scope("your_core", Colour::normal);
}

std::vector<Group> groups_of(const WaveOutline& outline) {
  using enum Radix;
  using enum Colour;
  const Group run{"run",
                  "bench",
                  true,
                  {{"clk"},
                   {"cycle", decimal},
                   {"subroutine", plain, yellow},
                   {"call_depth", decimal},
                   {"mismatch", plain, red}}};

  std::vector<Group> groups{run, {"differences"}};
  for (const std::string& signal : outline.differing) {
    for (const char* side : {"model", "rtl"})
      groups.back().lanes.push_back({signal, hex, red, side});
  }
  add_user_core(groups, outline.variables);
  add_core(groups, "model", outline.core);
  add_core(groups, "rtl", outline.core);
  groups.push_back({"inputs",
                    "bench",
                    false,
                    {{"instr_waitrequest"},
                     {"instr_readdata", hex},
                     {"data_waitrequest"},
                     {"data_readdata", hex},
                     {"irq", hex}}});

  for (Group& group : groups) keep_traced(group, outline.variables);
  std::erase_if(groups, [](const Group& group) { return group.lanes.empty(); });
  return groups;
}

// So few cycles that each has room for eight hexadecimal digits, or on f for an instruction.
Window view_of(const WaveOutline& outline) {
  const Cycle shown = outline.core == CoreKind::f ? 11 : 17;
  constexpr Cycle kLead = 6;  // from before a call's fetch to its write of r31
  Cycle start = outline.cycles.from;
  Cycle cycles = shown;
  if (const auto& focus = outline.focus) {
    const Cycle lead = outline.focus_is_fault ? shown - 2 : kLead;
    start = std::max(start, focus->from - std::min(focus->from, lead));
    cycles = std::clamp(focus->to + 1 - start, shown, 4 * shown);
  }
  // GTKWave goes back to the beginning if the view would pass the end.
  cycles = std::min(cycles, outline.cycles.cycles());
  start = std::min(start, outline.cycles.to + 1 - cycles);
  return {start, start + cycles - 1};
}

std::uint64_t time_of(Cycle cycle) { return cycle * kNanosecondsPerCycle; }

// The cursor goes on the fault, or in the cycle that writes the link.
std::optional<std::uint64_t> cursor_of(const WaveOutline& outline) {
  if (!outline.focus) return std::nullopt;
  return time_of(outline.focus->from) - (outline.focus_is_fault ? 0 : 1);
}

void write_gtkwave_view(std::ostream& out, const WaveOutline& outline) {
  // GTKWave shows 200 pixels for each 2^-zoom units of time.
  constexpr double kWavePixels = 1320;
  const Window view = view_of(outline);
  const double zoom = -std::log2(static_cast<double>(time_of(view.cycles())) * 200 / kWavePixels);
  fmt::print(out, "[timestart] {}\n[size] 1640 1000\n[pos] 0 0\n", time_of(view.from));
  const auto cursor = cursor_of(outline);
  fmt::print(out, "*{:.6f} {}", zoom, cursor ? std::to_string(*cursor) : "-1");
  const auto& markers = outline.markers;
  for (const WaveMarker& marker : markers) out << ' ' << time_of(marker.cycle);
  for (std::size_t i = markers.size(); i < WaveOutline::kMaxMarkers; ++i) out << " -1";
  char letter = 'A';
  for (const WaveMarker& marker : markers) out << "\n[markername] " << letter++ << marker.name;
  out << "\n[sst_width] 1\n[signals_width] 270\n[sst_expanded] 0\n";
}

// In Surfer's commands, a space ends a name, '#' starts a comment and ';' another command.
std::string surfer_word(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return text;
}

// Surfer numbers its rows in hexadecimal, with the letters a to p for digits.
std::string surfer_row(unsigned row) {
  return {static_cast<char>('a' + row / 16), static_cast<char>('a' + row % 16)};
}

}  // namespace

void write_gtkwave_layout(std::ostream& out, const std::filesystem::path& layout_path,
                          const std::filesystem::path& wave_path, const WaveOutline& outline) {
  // Given both paths, GTKWave finds the waveform even after the two files have moved together.
  fmt::print(out, "[*] n2sim\n[dumpfile] \"{}\"\n[savefile] \"{}\"\n",
             std::filesystem::absolute(wave_path).lexically_normal().string(),
             std::filesystem::absolute(layout_path).lexically_normal().string());
  write_gtkwave_view(out, outline);

  constexpr std::array kRadixFlags{"28", "24", "22"};
  for (const auto& [title, group_scope, open, lanes] : groups_of(outline)) {
    fmt::print(out, "@{}\n-{}\n", open ? "800200" : "c00200", title);
    for (const auto& [signal, radix, colour, scope, width] : lanes) {
      const std::string alias =
          scope == group_scope ? "" : fmt::format("+{{{} {}}} ", scope, signal);
      fmt::print(out, "@{}\n[color] {}\n{}{}.{}{}\n",
                 kRadixFlags.at(static_cast<std::size_t>(radix)), static_cast<int>(colour), alias,
                 scope, signal, width > 1 ? fmt::format("[{}:0]", width - 1) : "");
    }
    fmt::print(out, "@{}\n-{}\n", open ? "1000200" : "1401200", title);
  }
}

void write_surfer_commands(std::ostream& out, const WaveOutline& outline) {
  unsigned rows = 0;
  std::string formats;
  for (const Group& group : groups_of(outline)) {
    fmt::print(out, "divider_add {}\n", group.title);
    ++rows;
    for (const Lane& lane : group.lanes) {
      fmt::print(out, "variable_add {}.{}\n", lane.scope, lane.signal);
      if (lane.radix == Radix::decimal) {  // hexadecimal is its default
        formats += fmt::format("item_focus {}\nitem_set_format Unsigned\n", surfer_row(rows));
      }
      ++rows;
    }
  }
  out << formats << "item_unfocus\n";
  // To set a marker again by its name would move it.
  for (const WaveMarker& marker : outline.markers) {
    fmt::print(out, "marker_set {}_{} {}\n", surfer_word(marker.name), marker.cycle,
               time_of(marker.cycle));
  }
  const Window view = view_of(outline);
  fmt::print(out, "zoom_to {} {}\n", time_of(view.from), time_of(view.to + 1));
  if (const auto cursor = cursor_of(outline)) fmt::print(out, "cursor_set {}\n", *cursor);
}

}  // namespace n2sim
