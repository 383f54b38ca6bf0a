#include "app/gdb/changes.h"

#include <fmt/core.h>

#include "testbench/bench/nios2_calls.h"
#include "testbench/bench/recording.h"

namespace n2sim::gdb {
namespace {

constexpr Address word_of(Address address) { return address & ~Address{3}; }
constexpr unsigned shift_of(Address address) { return address % 4 * 8; }

// Whether the call monitor's open calls have lost their meaning.
bool upsets_calls(const CoreRegisters& before, const CoreRegisters& after) {
  const auto differs = [&](Reg reg) {
    return before.general.at(number(reg)) != after.general.at(number(reg));
  };
  return before.pc != after.pc || differs(Reg::sp) || differs(Reg::ra);
}

void restart_call_monitor(World& world, const RegisterValues& registers, bool checking) {
  Setup setup = world.setup;
  for (unsigned kind = 0; !checking && kind < static_cast<unsigned>(FindingKind::executed_data);
       ++kind) {
    setup.wanted_checks.turn_off(static_cast<FindingKind>(kind));
  }
  world.calls = make_call_monitor(setup, registers);
}

void set_core(const CoreRegisters& wanted, Run& run, Injector& injector) {
  World& world = run.world;
  const CoreRegisters before = core_registers(run);
  if (wanted.pc != before.pc && (wanted.pc % 4 != 0 || !world.memory.contains(wanted.pc))) {
    throw InputError({}, fmt::format("pc cannot be {:#010x}: that is no word of RAM", wanted.pc));
  }
  injector.set(run, wanted);
  if (upsets_calls(before, wanted)) {
    return restart_call_monitor(world, wanted.general, world.cycle == 0);
  }
  for (unsigned reg = 1; reg < kRegisterCount; ++reg) {
    const Word value = wanted.general.at(reg);
    if (value != before.general.at(reg)) world.calls.write(wanted.pc, reg, value);
  }
}

void write_devices(const WriteMemory& write, World& world) {
  Devices devices = world.devices;
  Console console = world.console;
  for (std::size_t i = 0; i < write.bytes.size();) {
    const Address word = word_of(write.address + i);
    Word data = 0;
    unsigned byteenable = 0;
    for (; i < write.bytes.size() && word_of(write.address + i) == word; ++i) {
      data |= Word{static_cast<std::uint8_t>(write.bytes[i])} << shift_of(write.address + i);
      byteenable |= 1U << (write.address + i) % 4;
    }
    if (!devices.write(word, data, byteenable, world.cycle, console)) {
      throw InputError({}, fmt::format("there is no memory at {:#010x}", word));
    }
  }
  world.devices = std::move(devices);
  world.console = std::move(console);
}

// It is not known whether a new word is code, so it may be run. One that stays as it was keeps its
// origin, and with it the checks: GDB's `load` mostly writes what is there already.
void write_ram(const WriteMemory& write, Run& run, Injector& injector) {
  Memory& memory = run.world.memory;
  const std::string before = peek(run.world, write.address, write.bytes.size());
  const auto put = [&](const std::string& bytes, Origin origin) {
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const auto byte = static_cast<std::uint8_t>(bytes[i]);
      if (write.bytes[i] != before[i]) memory.write(write.address + i, {&byte, 1}, origin);
    }
  };
  put(write.bytes, 0);
  try {
    // The pipeline may have fetched the old words.
    if (run.world.setup.core == CoreKind::f) injector.set(run, core_registers(run));
  } catch (const InputError&) {
    put(before, 0);
    throw;
  }
  put(write.bytes, kWritten | kLoadedCode);
}

}  // namespace

void apply(const Change& change, Run& run, Injector& injector) {
  if (const auto* registers = std::get_if<CoreRegisters>(&change)) {
    set_core(*registers, run, injector);
  } else if (const auto* write = std::get_if<WriteMemory>(&change)) {
    if (run.world.memory.contains(write->address, write->bytes.size())) {
      write_ram(*write, run, injector);
    } else {
      write_devices(*write, run.world);
    }
  } else {
    type_into(run.world.console, std::get<Typing>(change).text);
  }
}

std::string peek(const World& world, Address address, Word size) {
  std::optional<std::pair<Devices, Console>> copies;  // since a read may change a device
  std::string bytes;
  std::optional<Word> word;
  for (Address at = address; bytes.size() < size && at >= address; ++at) {
    if (word && at % 4 != 0) {
      // The same word as before.
    } else if (world.memory.contains(at)) {
      word = world.memory.word(at);
    } else {
      if (!copies) copies.emplace(world.devices, world.console);
      word = copies->first.read(word_of(at), 0xf, world.cycle, copies->second);
    }
    if (!word) break;
    bytes += static_cast<char>(*word >> shift_of(at));
  }
  return bytes;
}

}  // namespace n2sim::gdb
