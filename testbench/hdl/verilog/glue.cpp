#include "testbench/hdl/verilog/glue.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assembler/files.h"
#include "testbench/hdl/design.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

struct Member {
  std::string name;  // in C++
  Direction direction = Direction::input;
  unsigned width = 0;
};

// From lines such as "VL_IN8(&clk,0,0);". Ports that are arrays or reals have another form.
std::vector<Member> read_members(const std::string& header) {
  std::vector<Member> members;
  for (std::string_view line : split(header, '\n')) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    const std::size_t open = line.find('(');
    if (!line.starts_with("VL_IN") && !line.starts_with("VL_OUT")) continue;
    if (open == std::string_view::npos || line.substr(open, 2) != "(&") continue;
    const auto fields = split(line.substr(open + 2), ',');
    Member member{std::string(fields.at(0))};
    if (line.starts_with("VL_OUT")) member.direction = Direction::output;
    if (line.starts_with("VL_INOUT")) member.direction = Direction::inout;
    member.width = std::stoi(std::string(fields.at(1))) - std::stoi(std::string(fields.at(2))) + 1;
    members.push_back(member);
  }
  // Verilator's own order could differ between the two builds of a design.
  std::ranges::sort(members, {}, &Member::name);
  return members;
}

// Verilator puts __SYM__ before a keyword of C++, and writes an odd character as __0 and its code.
std::string verilog_name(std::string_view member) {
  if (member.starts_with("__SYM__")) member.remove_prefix(7);
  std::string name;
  while (!member.empty()) {
    const bool coded = member.starts_with("__0") && member.size() >= 5;
    const int code = coded ? std::stoi(std::string(member.substr(3, 2)), nullptr, 16) : member[0];
    name += static_cast<char>(code);
    member.remove_prefix(coded ? 5 : 1);
  }
  return name;
}

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    literal += is_word_part(c) ? std::string{c} : fmt::format("\\{:03o}", c & 0xff);
  }
  return literal + '"';
}

std::string driving(const Member& pin, std::size_t index) {
  if (pin.width > 64) {
    return fmt::format("  top.{0}[0] = pins[{1}];\n  top.{0}[1] = pins[{1}] >> 32;\n", pin.name,
                       index);
  }
  return fmt::format("  top.{} = pins[{}] & {:#x}ULL;\n", pin.name, index,
                     ~Value{0} >> (64 - pin.width));
}

std::string reading(const Member& pin, std::size_t index) {
  if (pin.width > 64) return fmt::format("  pins[{}] = VL_SET_QW(top.{});\n", index, pin.name);
  return fmt::format("  pins[{}] = top.{};\n", index, pin.name);
}

// Steps of their own for the inputs that Verilator watches for edges, and so keeps a copy of. Only
// speed depends on this, and each costs time to compile.
std::string fixed_clocks(const std::vector<Member>& pins, const std::string& root_header) {
  constexpr unsigned kMost = 4;
  std::string lines;
  for (std::size_t i = 0, found = 0; i < pins.size() && found < kMost; ++i) {
    const Member& pin = pins[i];
    if (pin.direction != Direction::input || pin.width != 1 ||
        !root_header.contains("__TOP__" + pin.name))
      continue;
    lines += fmt::format("  if (clock == {0}) return kSteps<Root, fixed_clock<{0}>>;\n", i);
    ++found;
  }
  return lines;
}

}  // namespace

std::string glue_unit(const std::filesystem::path& folder, const std::string& top) {
  std::set<std::string> units;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".cpp") units.insert(entry.path().filename());
  }
  std::string includes;
  for (const std::string& unit : units) includes += fmt::format("#include {}\n", '"' + unit + '"');

  std::string ports;
  std::string clocks;
  std::string drives;
  std::string reads;
  const std::vector<Member> pins = read_members(read_file(folder / "Vcore.h"));
  for (std::size_t i = 0; i < pins.size(); ++i) {
    const Member& pin = pins[i];
    ports += fmt::format("  {{{}, {}, {}}},\n", cpp_string(verilog_name(pin.name)),
                         static_cast<int>(pin.direction), pin.width);
    if (pin.direction != Direction::input) {
      reads += reading(pin, i);
      continue;
    }
    drives += driving(pin, i);
    if (pin.width <= 8) clocks += fmt::format("  if (port == {}) return &top.{};\n", i, pin.name);
  }
  // Where Verilator has such a function, Vcore::eval() adds only work for threads to it.
  const bool direct = read_file(folder / "Vcore.cpp").contains("___024root___eval(");
  const char* evaluation =
      direct ? "Vcore___024root___eval(&top)" : "top.vlSymsp->__Vm_modelp->eval()";
  return fmt::format(R"(#include "verilog_glue.h"
using Root = class Vcore___024root;
[[gnu::always_inline]] inline void Vcore___024root___eval(Root*);
{0}
[[gnu::always_inline]] inline void drive(Root& top, const std::uint64_t* pins) {{
{4}}}
[[gnu::always_inline]] inline void evaluate(Root& top) {{ {7}; }}
[[gnu::always_inline]] inline void read(Root& top, std::uint64_t* pins) {{
{5}}}
namespace n2sim::glue {{
const char* const kTop = {1};
const guest::PortEntry kPorts[] = {{
{2}  {{}}}};
const std::size_t kStateBytes = sizeof(Vcore__Syms);
VerilatedModel* make(VerilatedContext* context) {{ return new Vcore(context, ""); }}
void unmake(VerilatedModel* model) {{ delete static_cast<Vcore*>(model); }}
void* start(VerilatedModel* model, std::uint64_t* pins) {{
  const std::uint64_t zeros[{6}] = {{}};
  auto* core = static_cast<Vcore*>(model);
  drive(*core->rootp, zeros);
  core->eval();
  read(*core->rootp, pins);
  return core->rootp;
}}
CData* clock_pin(void* root, std::size_t port) {{
  Root& top = *static_cast<Root*>(root);
{3}  return nullptr;
}}
guest::Steps steps_for(std::size_t clock) {{
{8}  return kSteps<Root, any_clock>;
}}
}}
)",
                     includes, cpp_string(top), ports, clocks, drives, reads, pins.size() + 1,
                     evaluation, fixed_clocks(pins, read_file(folder / "Vcore___024root.h")));
}

}  // namespace n2sim::hdl
