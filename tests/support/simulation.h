// Runs programs on the process's one bench. SystemC's headers stay behind this one.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "testbench/bench/run.h"

namespace n2sim {
class Bench;
}

namespace n2sim::test {

inline constexpr std::array kCores{CoreKind::step, CoreKind::e, CoreKind::f};
inline constexpr std::array kSides{Sides::model, Sides::rtl, Sides::both};
inline constexpr WaitStates kRandomWaits{.random = true};
inline constexpr std::array kWaits{WaitStates{}, WaitStates{.fixed = 2}, kRandomWaits};

inline constexpr Cycle kLimit = 10'000'000;

// The source is named test.s, and may include the files beside the shared programs.
Setup setup_of(std::string source, CoreKind core = CoreKind::step);

// A program of testbench/programs, with the input script beside it and what its header lines say.
struct SharedProgram {
  std::string source;
  Setup setup;
  std::vector<CoreKind> cores;     // "# cores: step f"; all, if there is no such line
  std::vector<std::string> finds;  // "# finds: KIND"
};

SharedProgram shared_program(const std::filesystem::path& name);
std::vector<SharedProgram> shared_programs();
Setup shared_setup(const std::filesystem::path& name, CoreKind core, WaitStates waits = {});

// The shadow stack, and on f the return predictor.
void use_call_hardware(Setup& setup, bool on);

// From here on, a SystemC warning is an exception.
Bench& bench();
// These hold the run to the rules of Avalon: see avalon_checker.h.
void advance(Run& run, Cycle end, Observer* observer = nullptr);
void finish(Run& run, Observer* observer = nullptr, Cycle limit = kLimit);
Run finished(const Setup& setup, Observer* observer = nullptr, Cycle limit = kLimit);
Run finished_at_pin_level(const Setup& setup, Observer* observer, Cycle limit = kLimit);

// For the message of a failed test.
std::string describe(const Setup& setup);
std::string describe(const Run& run);

// Whether a self-checking program got to its end with both sides in step.
bool passed(const Run& run);

Address address_of(const Setup& setup, std::string_view symbol);

struct CycleLog : Observer {
  void on_cycle(const CycleView& view) override { cycles.push_back(view); }
  std::vector<Retired> retirements() const;

  std::vector<CycleView> cycles;
};

}  // namespace n2sim::test
