// All that decides how a run goes, apart from what is typed while it lasts.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "assembler/program.h"
#include "sc_model/isa/registers.h"
#include "sc_model/platform/board.h"
#include "sc_model/platform/input_script.h"
#include "testbench/calls/machine.h"

namespace n2sim {

enum class CoreKind { step, e, f };
enum class Sides { model, rtl, both };
enum class Convention { abi, save_all, none };  // which registers a subroutine must keep

constexpr std::string_view name(CoreKind core) {
  return core == CoreKind::step ? "step" : core == CoreKind::e ? "e" : "f";
}

struct WaitStates {
  unsigned fixed = 0;  // in every transfer
  bool random = false;

  bool any() const { return fixed != 0 || random; }
};

class Cores;
struct World;

struct Setup {
  std::shared_ptr<const Program> program;
  const Board* board = boards().data();
  InputScript script;
  CoreKind core = CoreKind::step;
  Sides sides = Sides::both;
  // If set, makes the cores in place of the built-in ones: other RTL, or another build of ours.
  std::function<std::unique_ptr<Cores>(const World&)> other_cores;
  bool shadow_stack = false;
  bool return_predictor = false;
  WaitStates wait_states;
  std::uint64_t seed = 1;

  bool checks = true;  // false leaves only the faults that a core or the bus raises
  Checks wanted_checks;
  Convention convention = Convention::abi;
  std::optional<calls::RegisterSet> result_registers;  // which need not be kept
  std::uint64_t stack_size = calls::kDefaultStackSize;

  // The RTL powers up with random bits, and both cores get the same random general registers.
  bool random_state = false;
  // Interrupt lines also rise and fall by chance, with no device behind them.
  bool random_interrupts = false;
  std::vector<std::pair<Reg, Word>> given_registers;  // start values that replace the usual ones

  Checks active_checks() const {
    Checks active = wanted_checks;
    if (!checks) active.keep_only_hardware_faults();
    if (convention == Convention::none) {
      active.turn_off(FindingKind::register_not_restored);
      active.turn_off(FindingKind::handler_clobbered_register);
    }
    return active;
  }
};

// The bench's debug module, which no board uses for anything else. Only fetches reach it.
inline constexpr Address kBreakAddress = 0x0a000020;  // holds a bret
inline constexpr Address kExitAddress = 0x0a000100;   // what ra starts as

// A function of its arguments alone, so that a replay meets the same numbers (SplitMix64's mix).
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = seed * 0xd1342543de82ef95 + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace n2sim
