// A user's core, with its ports matched to their roles and a strength of check chosen from them.
#pragma once

#include <bitset>

#include "sc_model/isa/instructions.h"
#include "testbench/bench/setup.h"
#include "testbench/hdl/design.h"
#include "testbench/user_core/port_map.h"

namespace n2sim::user_core {

enum class Strength { cycle = 1, retirement = 2, bus = 3 };

struct UserCore {
  // With no map, the preset is taken that the most ports agree with. Throws InputError, which
  // names each port that is missing, of the wrong size or of the wrong direction.
  UserCore(std::shared_ptr<const hdl::Design> its_design, std::optional<PortMap> given_map);

  bool has(Role role) const { return ports.at(role).has_value(); }
  const hdl::Port& port(Role role) const { return design->ports().at(ports.at(role).value()); }
  unsigned data_bus() const { return map.bus_count - 1; }
  // The bits of a byte address that reach this bus.
  Address address_mask(unsigned bus) const;
  bool can_wait() const { return has(kWait) && has(on_bus(data_bus(), kWait)); }
  // Whether a read that is not a fetch has to be a load of the program's.
  bool loads_are_exact() const;

  std::shared_ptr<const hdl::Design> design;
  PortMap map;
  std::array<std::optional<std::size_t>, kRoleCount> ports;
  std::vector<std::pair<std::size_t, Word>> ties;
  Strength strength = Strength::bus;
  bool has_pipeline_probe = false;
  std::vector<Diagnostic> warnings;

  // After which instructions the core has been seen to fetch a word and not run it. This only
  // spares a later run the trial that showed it.
  mutable std::bitset<kOpcodeCount> discards_after;
};

// "strength 3, the bus: fetches, loads and stores in order"
std::string describe(Strength strength);
std::string_view name(Strength strength);

// Makes runs of `setup` check this core. Throws InputError if the setup asks for what it lacks.
void attach(std::shared_ptr<const UserCore> core, Setup& setup);
// Null for the built-in cores.
const UserCore* attached_to(const Setup& setup);

}  // namespace n2sim::user_core
