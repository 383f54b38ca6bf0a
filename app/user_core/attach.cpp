#include "app/user_core/attach.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "app/terminal.h"
#include "app/user_core/replacement.h"
#include "sc_model/common/decode.h"
#include "testbench/user_core/user_core.h"

namespace n2sim {
namespace {

using user_core::Strength;

// GHDL would take hours over the usual limit.
constexpr Cycle kDefaultVhdlCycles = 1'000'000;

bool is_hdl(const Options::Path& path) {
  constexpr std::array kExtensions{".v", ".sv", ".vhd", ".vhdl"};
  return std::ranges::find(kExtensions, path.extension()) != kExtensions.end();
}

// A shell turns `--rtl *.vhd` into one file for the option, and others that look like programs.
void claim_hdl_files(Options& options) {
  UserCoreOptions& core = options.user_core;
  std::ranges::copy_if(
      options.sources,
      std::back_inserter(core.replacements.empty() ? core.sources.paths : core.replacements),
      is_hdl);
  if (std::erase_if(options.sources, is_hdl) != 0 && options.sources.empty()) {
    throw InputError({}, "give a program for the core to run, as well as its RTL");
  }
}

// A copy of rtl/ holds three cores, of which --core chooses one.
void choose_among_ours(hdl::Sources& sources, CoreKind core) {
  const std::string top = core == CoreKind::f ? "pipe_core" : "step_core";
  const Options::Path file =
      Options::Path(core == CoreKind::f ? "pipeline" : "step") / (top + ".sv");
  const auto holds_ours = [&](const Options::Path& path) {
    std::error_code ignored;
    return exists(path / file, ignored);
  };
  if (sources.top.empty() && std::ranges::any_of(sources.paths, holds_ours)) sources.top = top;
  const auto sets_economy = [](const std::string& text) { return text.starts_with("Economy="); };
  if (sources.top == "step_core" && core == CoreKind::e &&
      std::ranges::none_of(sources.parameters, sets_economy)) {
    sources.parameters.emplace_back("Economy=1");
  }
}

bool is_diagram(const Options::Path& wave) {
  return wave.extension() != ".fst" && wave.extension() != ".vcd";
}

// These draw a probe, which only strength 1 has.
void refuse_probe_outputs(const Options& options, Strength strength) {
  const std::array<std::pair<bool, std::string_view>, 5> wanted{
      {{options.stats, "--stats"},
       {!options.html.empty(), "--html"},
       {!options.chart.empty(), "--pipeline"},
       {!options.konata.empty(), "--konata"},
       {std::ranges::any_of(options.waves, is_diagram), "a diagram from --wave"}}};
  for (const auto& [given, name] : wanted) {
    if (!given) continue;
    throw InputError({}, fmt::format("{} needs the probe of our own cores, and this one is checked "
                                     "at {}; --trace, --calls and --wave FILE.fst work",
                                     name, describe(strength)));
  }
}

void build_internals(const user_core::UserCore& core) {
  try {
    core.design->start({.clock = core.ports[user_core::kClock].value(), .internals = true});
  } catch (const hdl::CoreFailure&) {  // NOLINT(bugprone-empty-catch)
    // The run will stop in the same way, and say so.
  }
}

// As far as its ports tell.
bool is_expected_of(const user_core::UserCore& core, const Instruction& row, bool has_exceptions) {
  const Control& control = decode(row.bits);
  if (control.accesses_memory()) {
    const bool has_lanes = core.has(on_bus(core.data_bus(), user_core::kByteEnable));
    return has_exceptions || (has_lanes ? !row.name.ends_with("io") : row.name.substr(2) == "w");
  }
  if (row.action == Action::breakpoint) return has_exceptions || core.map.break_stops;
  const bool is_basic = row.action == Action::compute || row.action == Action::branch ||
                        row.action == Action::jump || row.action == Action::call ||
                        row.action == Action::ret;
  return has_exceptions || (is_basic && !control.multiplies());
}

}  // namespace

std::optional<user_core::PortMap> read_ports(const std::string& ports, Outputs* outputs) {
  if (ports.empty()) return std::nullopt;
  if (!user_core::preset_text(ports).empty()) return user_core::preset(ports);
  std::error_code ignored;
  if (!Options::Path(ports).has_extension() && !std::filesystem::exists(ports, ignored)) {
    throw InputError({}, fmt::format("--ports: '{}' is neither a file nor one of {}", ports,
                                     fmt::join(user_core::kPresetNames, ", ")));
  }
  if (outputs != nullptr) outputs->protect(ports);
  return user_core::parse_port_map(read_file(ports), ports);
}

Options with_user_core(Options options, Outputs* outputs) {
  const UserCoreOptions& given = options.user_core;
  if (!given.any()) {
    if (given.conformance || !user_core_words(given).empty()) {
      throw InputError({}, "the options for your own core need its sources: give --rtl FILE");
    }
    return options;
  }
  if (options.pin_level) throw InputError({}, "--pin-level is for the built-in cores, not --rtl");
  claim_hdl_files(options);
  std::optional<user_core::PortMap> map = read_ports(given.ports, outputs);
  hdl::Sources sources = given.sources;
  std::ranges::copy(options.include_folders, std::back_inserter(sources.include_folders));
  if (!given.replacements.empty())
    add_replaced_core(sources, options.setup.core, given.replacements);
  choose_among_ours(sources, options.setup.core);

  const Terminal terminal;
  const auto show = [quiet = options.quiet](const std::string& step) {
    if (!quiet) std::cerr << step << '\n';
  };
  // Later on Ctrl-C ends the run, and the core must still start again for the run's waveform.
  const auto building = std::make_shared<bool>();
  const auto interrupted = [still = std::weak_ptr(building)] {
    return !still.expired() && Terminal::interrupted();
  };
  const auto design =
      hdl::load(sources, {.limits = given.limits, .progress = show, .interrupted = interrupted});
  for (const Diagnostic& warning : design->warnings()) std::cerr << render(warning);
  for (const auto& file : design->files()) {
    if (outputs != nullptr) outputs->protect(file);
  }
  auto core = std::make_shared<const user_core::UserCore>(design, std::move(map));
  for (const Diagnostic& warning : core->warnings) std::cerr << render(warning);

  if (core->strength != Strength::cycle) refuse_probe_outputs(options, core->strength);
  if (design->language() == hdl::Language::vhdl && !options.max_cycles) {
    options.max_cycles = kDefaultVhdlCycles;
  }
  options.internals |= !std::ranges::all_of(options.waves, is_diagram);
  // Built now, so that a Ctrl-C which ends the run does not also end this.
  if (options.internals) build_internals(*core);
  attach(std::move(core), options.setup);
  return options;
}

void fit_recipe(const Setup& setup, fuzz::Recipe& recipe) {
  const user_core::UserCore* core = user_core::attached_to(setup);
  if (core == nullptr || core->strength == Strength::cycle) return;
  // A core that reports causes is taken to raise exceptions as ours do.
  recipe.exceptions &= core->has(user_core::kRetireCause) && core->has(user_core::kExceptionVector);
  recipe.interrupts &= recipe.exceptions && core->has(user_core::kIrq);
  recipe.wait_states &= core->can_wait();
  recipe.random_state = false;
  recipe.portable = true;
  recipe.stores_results = core->strength == Strength::bus;
  for (const Instruction& row : kInstructions) {
    if (!is_expected_of(*core, row, recipe.exceptions)) recipe.opcodes.reset(opcode_of(row.bits));
  }
}

std::vector<std::string> user_core_words(const UserCoreOptions& options) {
  std::vector<std::string> words;
  const auto add_each = [&](const char* option, const auto& values) {
    for (const auto& value : values) words.insert(words.end(), {option, std::string(value)});
  };
  const auto add_if = [&](bool given, const char* option, const std::string& value) {
    if (given) words.insert(words.end(), {option, value});
  };
  const hdl::Sources& sources = options.sources;
  add_each("--rtl", sources.paths);
  add_each("--replace", options.replacements);
  add_each("-f", sources.lists);
  add_if(!sources.top.empty(), "--top", sources.top);
  add_if(!options.ports.empty(), "--ports", options.ports);
  add_each("--rtl-include", sources.include_folders);
  add_each("-D", sources.defines);
  add_each("-G", sources.parameters);
  const hdl::Limits& limits = options.limits;
  const hdl::Limits usual;
  add_if(limits.run_seconds != usual.run_seconds || limits.build_seconds != usual.build_seconds,
         "--rtl-time-limit", fmt::format("{:.0f}", limits.run_seconds));
  add_if(limits.memory_bytes != usual.memory_bytes, "--rtl-memory-limit",
         std::to_string(limits.memory_bytes >> 20));
  if (limits.trusted) words.emplace_back("--trust-rtl");
  return words;
}

}  // namespace n2sim
