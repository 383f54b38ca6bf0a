// Which of a core's ports does what: a preset, or the user's TOML file. docs/own-core.md has the
// format.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assembler/diagnostic.h"
#include "sc_model/platform/board.h"

namespace n2sim::user_core {

// clang-format off
enum Role : unsigned {
  kClock, kReset, kIrq, kBootVector, kExceptionVector, kBreakVector,
  // The first bus, which serves fetches. kSecondBus + each of these is that of the data bus.
  kAddress, kRead, kReadData, kWait, kReadValid, kWrite, kWriteData, kByteEnable, kFetch,
  kSecondBus = kFetch + 1 - kAddress,
  kRetireValid = kFetch + 1 + kSecondBus, kRetirePc, kRetireRegister, kRetireValue, kRetireWrites,
  kRetireInstruction, kRetireNextPc, kRetireCause,
  kRoleCount
};
// clang-format on

constexpr Role on_bus(unsigned bus, Role role) {
  return static_cast<Role>(role + bus * kSecondBus);
}

struct RoleInfo {
  std::string_view key;
  std::string_view meaning;
  bool input = false;
  unsigned least_bits = 1;
  unsigned most_bits = 1;
};

const RoleInfo& info(Role role);

struct PortName {
  std::string name;  // empty if the core has no port in this role
  bool active_low = false;
  bool optional = false;
  Diagnostic place;  // in the user's file
};

struct BusFormat {
  static constexpr unsigned kMaxLatency = 4;

  std::optional<unsigned> latency;  // cycles from a read to its data; found by trial if absent
  unsigned address_bits = 0;        // 0: as many as the port has
  bool word_addresses = false;
};

struct PortMap {
  std::string name;  // of the preset or the file
  std::array<PortName, kRoleCount> ports;
  std::vector<std::pair<PortName, Word>> ties;  // inputs that are held at a value

  unsigned bus_count = 0;
  std::array<BusFormat, 2> buses;
  // Outputs follow inputs, or the falling edge, within a cycle. By default with two buses only.
  std::optional<bool> combinational;

  const Board* board = nullptr;
  Cycle hang_cycles = 1000;
  bool registers_start_at_zero = false;
  bool break_stops = false;
  bool extra_loads = false;
  // The instruction that was fetched last is the one that an interrupt replaces.
  bool interrupts_after_fetch = true;
};

inline constexpr auto kPresetNames = std::to_array<std::string_view>({"n2sim", "queens", "epfl"});

// As TOML. Empty if there is none of that name.
std::string_view preset_text(std::string_view name);
// The EPFL board, with RAM in all that a 16-bit address reaches above its devices.
const Board& roomy_epfl_board();

PortMap preset(std::string_view name);
// Throws InputError with the line of each mistake.
PortMap parse_port_map(std::string_view bytes, const std::string& file);

}  // namespace n2sim::user_core
