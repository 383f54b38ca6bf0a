#include "testbench/user_core/user_core.h"

#include <fmt/format.h>

#include <algorithm>

#include "testbench/user_core/checkers.h"
#include "testbench/user_core/trials.h"

namespace n2sim::user_core {
namespace {

std::string port_list(const hdl::Design& design) {
  std::vector<std::string> names;
  for (const hdl::Port& port : design.ports()) {
    names.push_back(port.width == 1 ? port.name : fmt::format("{}[{}]", port.name, port.width));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

PortMap closest_preset(const hdl::Design& design) {
  PortMap best;
  std::ptrdiff_t most = -1;
  for (const std::string_view name : kPresetNames) {
    PortMap map = preset(name);
    const auto found = std::ranges::count_if(map.ports, [&](const PortName& port) {
      return !port.name.empty() && design.find_port(port.name);
    });
    if (found > most) std::tie(best, most) = std::pair(std::move(map), found);
  }
  // A clock and a reset say nothing about the bus.
  if (most > 2) return best;
  throw InputError({{.message = fmt::format(
                         "the ports of {} fit no preset ({}): say what they do in a port map, "
                         "and give it with --ports FILE.toml",
                         design.top(), fmt::join(kPresetNames, ", "))},
                    {.severity = Severity::note, .message = "its ports are " + port_list(design)}});
}

class Binder {
 public:
  explicit Binder(UserCore& core)
      : core_(core), design_(*core.design), taken_(design_.ports().size()) {}

  void bind() {
    for (unsigned role = 0; role < kRoleCount; ++role) {
      if (role > kRetireValid && !core_.has(kRetireValid)) break;
      RoleInfo wanted = info(Role{role});
      const unsigned bits = core_.map.buses.at(role == kAddress ? 0 : 1).address_bits;
      if (wanted.key == "address" && bits != 0) wanted.least_bits = wanted.most_bits = bits;
      core_.ports.at(role) = find(core_.map.ports.at(role), wanted);
    }
    for (const auto& [name, value] : core_.map.ties) tie(name, value);
    if (!errors_.empty()) refuse();
    for (std::size_t i = 0; i < taken_.size(); ++i) {
      const hdl::Port& port = design_.ports()[i];
      if (taken_[i] || port.direction != hdl::Direction::input) continue;
      core_.warnings.push_back(
          {.severity = Severity::warning,
           .message =
               fmt::format("the input '{}' is not in the port map, and is held at 0", port.name)});
    }
  }

 private:
  std::optional<std::size_t> find(const PortName& name, const RoleInfo& role) {
    if (name.name.empty()) return std::nullopt;
    const auto index = design_.find_port(name.name);
    if (!index) {
      if (!name.optional) {
        add_error(name, fmt::format("{} has no port '{}' for {}", design_.top(), name.name,
                                    role.meaning));
      }
      return std::nullopt;
    }
    const hdl::Port& port = design_.ports().at(*index);
    if ((port.direction == hdl::Direction::input) != role.input) {
      add_error(name, fmt::format("the port '{}' must be an {}, as it is {}", port.name,
                                  role.input ? "input" : "output", role.meaning));
    } else if (port.width < role.least_bits || port.width > role.most_bits) {
      const std::string bits = role.least_bits == role.most_bits
                                   ? std::to_string(role.most_bits)
                                   : fmt::format("{} to {}", role.least_bits, role.most_bits);
      add_error(name, fmt::format("the port '{}' has {} bit{}, but {} needs {}", port.name,
                                  port.width, port.width == 1 ? "" : "s", role.meaning, bits));
    } else if (role.input && taken_[*index]) {
      add_error(name, fmt::format("the input '{}' is given two roles", port.name));
    }
    taken_[*index] = true;
    return index;
  }

  void tie(const PortName& name, Word value) {
    const auto index = find(name, {.meaning = "a tie", .input = true, .most_bits = ~0U});
    if (!index) return;
    const unsigned width = design_.ports().at(*index).width;
    if (width < 32 && value >> width != 0) {
      add_error(name, fmt::format("{} does not fit the {} bits of '{}'", value, width, name.name));
    }
    core_.ties.emplace_back(*index, value);
  }

  void add_error(const PortName& name, std::string message) {
    errors_.push_back(name.place);
    errors_.back().message = std::move(message);
  }

  [[noreturn]] void refuse() {
    errors_.push_back(
        {.severity = Severity::note,
         .message = fmt::format("the port map is {} (see --ports), and the ports of {} are {}",
                                core_.map.name, design_.top(), port_list(design_))});
    throw InputError(std::move(errors_));
  }

  UserCore& core_;
  const hdl::Design& design_;
  std::vector<bool> taken_;
  std::vector<Diagnostic> errors_;
};

// A type of its own, by which attached_to() knows it.
struct CheckerMaker {
  std::shared_ptr<const UserCore> core;

  std::unique_ptr<Cores> operator()(const World& world) const {
    if (core->strength == Strength::cycle) return make_cycle_checker(core, world);
    if (core->strength == Strength::retirement) return make_retirement_checker(core, world);
    return make_bus_checker(core, world);
  }
};

}  // namespace

UserCore::UserCore(std::shared_ptr<const hdl::Design> its_design, std::optional<PortMap> given_map)
    : design(std::move(its_design)),
      map(given_map ? std::move(*given_map) : closest_preset(*design)) {
  Binder(*this).bind();
  if (has(kRetireValid)) strength = Strength::retirement;

  has_pipeline_probe = design->find_port("f_valid_o").has_value();
  if (map.name == "n2sim" && (has_pipeline_probe || design->find_port("pc_temp_o"))) {
    const std::string lack = lack_for_cycle_check(*this);
    if (lack.empty()) {
      strength = Strength::cycle;
      map.buses[0].latency = has_pipeline_probe ? 1 : 0;
    } else {
      warnings.push_back({.severity = Severity::warning,
                          .message = fmt::format("{} cannot be checked in every cycle: it lacks {}",
                                                 design->top(), lack)});
    }
  }
  if (!map.buses[1].latency) map.buses[1].latency = has(on_bus(1, kReadValid)) ? 1 : 0;
  if (!map.buses[0].latency) {
    map.buses[0].latency = 0;
    if (has(kReadValid) && !starts_up(*this)) map.buses[0].latency = 1;
  }
}

Address UserCore::address_mask(unsigned bus) const {
  const unsigned bits =
      port(on_bus(bus, kAddress)).width + (map.buses.at(bus).word_addresses ? 2 : 0);
  return bits >= 32 ? ~Address{0} : (Address{1} << bits) - 1;
}

bool UserCore::loads_are_exact() const {
  return !map.extra_loads && has(on_bus(data_bus(), kRead)) && (map.bus_count == 2 || has(kFetch));
}

std::string_view name(Strength strength) {
  if (strength == Strength::cycle) return "cycle";
  return strength == Strength::retirement ? "retirement" : "bus";
}

std::string describe(Strength strength) {
  constexpr std::array kWhat{"our ports and probe: every cycle",
                             "the retirement port: instruction by instruction",
                             "the memory bus: fetches, loads and stores in order"};
  const auto number = static_cast<unsigned>(strength);
  return fmt::format("strength {}, {}", number, kWhat.at(number - 1));
}

void attach(std::shared_ptr<const UserCore> core, Setup& setup) {
  const auto refuse = [&](std::string_view why) {
    throw InputError({}, fmt::format("{} {}", core->design->top(), why));
  };
  if (core->strength == Strength::cycle) {
    if (core->has_pipeline_probe) setup.core = CoreKind::f;
    if (!core->has_pipeline_probe && setup.core == CoreKind::f)
      refuse("has the probe of the five-step datapath, so --core f does not fit it");
  } else {
    if (setup.wait_states.any() && !core->can_wait())
      refuse("has no wait input, so it cannot take --wait-states");
    if (setup.shadow_stack) refuse("is not checked in every cycle, which --shadow-stack needs");
  }
  if (core->map.board != nullptr) setup.board = core->map.board;
  setup.sides = core->strength == Strength::cycle ? Sides::both : Sides::rtl;
  setup.other_cores = CheckerMaker{std::move(core)};
}

const UserCore* attached_to(const Setup& setup) {
  const auto* maker = setup.other_cores.target<CheckerMaker>();
  return maker == nullptr ? nullptr : maker->core.get();
}

}  // namespace n2sim::user_core
