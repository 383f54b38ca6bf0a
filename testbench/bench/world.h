// All the state of a run outside its cores, as one copyable value.
#pragma once

#include "sc_model/platform/devices.h"
#include "testbench/bench/avalon_timing.h"
#include "testbench/bench/random_interrupts.h"
#include "testbench/bench/verdict.h"
#include "testbench/calls/monitor.h"
#include "testbench/semihosting/semihost.h"

namespace n2sim {

struct World {
  static constexpr unsigned kHistory = 8;

  // Loads the program. Throws InputError if it does not fit the board's RAM.
  explicit World(Setup run_setup);

  const Program& program() const { return *setup.program; }
  bool running() const { return verdict.status == Status::running; }
  bool looks_for(FindingKind kind) const { return calls.rules().checks.has(kind); }
  Word irq() const { return devices.irq() | random_interrupts.lines(); }
  Straps straps() const;
  RegisterValues start_registers() const;

  Cycle cycle = 0;
  std::uint64_t instructions = 0;  // an interrupted one counts when it runs again
  Address next_pc = 0;             // of the oldest instruction that has not retired
  AvalonTiming instruction_port;
  AvalonTiming data_port;

  Setup setup;
  calls::Monitor calls;
  Memory memory;
  Console console;
  Devices devices;
  Semihost semihost;
  RandomInterrupts random_interrupts;

  // A semihosted read that the host must find input for before the run can go on.
  struct Request {
    Address pc = 0;
    Word operation = 0;
    Word argument = 0;
  };
  std::optional<Request> blocked_request;

  Retirement last_exception;
  unsigned retries = 0;  // of the last misaligned access, one after the other
  bool met_misalignment = false;

  // Kept in lock step only, for the report of a divergence.
  std::array<Retired, kHistory> history{};
  std::uint64_t history_size = 0;
  std::optional<Inputs> inputs_at_divergence;

  Verdict verdict;
};

}  // namespace n2sim
