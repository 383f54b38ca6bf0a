#include "tests/mutation/stimulus.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/files.h"
#include "testbench/bench/bench.h"
#include "testbench/fuzz/generator.h"
#include "tests/support/simulation.h"

namespace n2sim::strength {
namespace {

constexpr Cycle kBriefCycles = 8000;
constexpr unsigned kBriefRandomPrograms = 12;
constexpr unsigned kRunsCutShort = 32;

// Without the tests' Avalon checker, as users run the bench.
Run finished(const Setup& setup, Cycle limit) {
  Run run(setup);
  test::bench().finish(run, limit, nullptr);
  return run;
}

Cycle length_of(Setup setup) {
  setup.sides = Sides::model;
  return finished(setup, kCycleLimit).world.cycle;
}

// Each program runs plainly, and again with every disturbance and option.
void add_directed(std::vector<Trial>& trials, CoreKind core, std::uint64_t seed) {
  for (const test::SharedProgram& program : test::shared_programs()) {
    if (!std::ranges::contains(program.cores, core)) continue;
    Setup setup = program.setup;
    setup.core = core;
    const std::string name = std::filesystem::path(setup.program->files.front().path).filename();
    const Cycle cycles = length_of(setup);
    const Length length = cycles <= kBriefCycles ? Length::brief : Length::lengthy;
    trials.push_back({name, setup, length});

    setup.seed = random_bits(seed, cycles);
    setup.random_state = true;
    setup.wait_states = test::kRandomWaits;
    test::use_call_hardware(setup, true);
    trials.push_back({name + ", disturbed", setup, length});
  }
  std::ranges::sort(trials, {}, &Trial::name);
}

// Real boards keep their RAM low, where a stuck high bit of PC would never show.
Board board_anywhere(std::uint64_t seed, unsigned index) {
  constexpr Word kBytes = Word{1} << 20;
  const std::uint64_t bits = random_bits(~seed, index);
  Region ram{static_cast<Address>(bits) / kBytes * kBytes, kBytes};
  if (ram.contains(kBreakAddress)) ram.base += kBytes;
  const Address vector = ram.base + static_cast<Word>(bits >> 32) % (kBytes / 4 * 3) / 4 * 4;
  return {.name = "anywhere",
          .ram = {ram},
          .stack_top = ram.base + kBytes - 256,
          .reset_vector = vector,
          .exception_vector = vector,
          .clock_hz = boards().front().clock_hz};
}

void add_far_calls(std::vector<Trial>& trials, CoreKind core) {
  Setup setup = test::setup_of(read_file(N2SIM_SOURCE_DIR "/tests/mutation/far_calls.s"), core);
  const auto board = std::make_shared<Board>(*setup.board);
  board->ram = {{0, 0xf000'0000}};
  board->blocks.clear();
  setup.board = board.get();
  setup.checks = false;
  test::use_call_hardware(setup, true);
  trials.push_back({"far_calls.s", setup, Length::brief, board});
}

// No other program returns while the shadow stack is empty: they all end at a break or in a loop.
void add_return_from_entry(std::vector<Trial>& trials, CoreKind core) {
  Setup setup = test::setup_of("_start: ret", core);
  test::use_call_hardware(setup, true);
  trials.push_back({"a return from the entry point", setup});
}

// All registers are compared only when a run ends, so some runs have to end within a stall.
void add_runs_cut_short(std::vector<Trial>& trials, CoreKind core, std::uint64_t seed) {
  for (unsigned i = 0; i < kRunsCutShort; ++i) {
    const Cycle limit = 200 + 10 * i;
    trials.push_back({.name = fmt::format("a random program cut at cycle {}", limit),
                      .setup = fuzz::make_trial({.core = core}, {}, ~seed, i).setup,
                      .limit = limit});
  }
}

// Only one power-up in hundreds has a branch in M that could train the predictor during the
// reset. The program shows every counter.
void add_power_ups(std::vector<Trial>& trials, const Stimulus& stimulus) {
  Setup setup = test::setup_of("_start:\n.rept 256\nbne r0, r0, _start\n.endr\nbreak", CoreKind::f);
  setup.random_state = true;
  for (unsigned i = 0; i < stimulus.power_ups; ++i) {
    setup.seed = random_bits(stimulus.seed, i);
    trials.push_back({fmt::format("power-up {}", i), setup, Length::lengthy});
  }
}

}  // namespace

std::vector<Trial> trials_for(CoreKind core, const Stimulus& stimulus) {
  std::vector<Trial> trials;
  add_directed(trials, core, stimulus.seed);
  add_far_calls(trials, core);
  add_return_from_entry(trials, core);
  add_runs_cut_short(trials, core, stimulus.seed);
  for (unsigned i = 0; i < stimulus.random_programs; ++i) {
    const auto board =
        i % 4 == 0 ? nullptr : std::make_shared<Board>(board_anywhere(stimulus.seed, i));
    Setup machine{.core = core};
    if (board) machine.board = board.get();
    const Setup setup = fuzz::make_trial(machine, {}, stimulus.seed, i).setup;
    const Length length = i < kBriefRandomPrograms ? Length::brief : Length::middling;
    trials.push_back({fmt::format("random program {}", i), setup, length, board});
  }
  if (core == CoreKind::f) add_power_ups(trials, stimulus);
  std::ranges::stable_sort(trials, {}, &Trial::length);
  return trials;
}

Run run_trial(const Trial& trial, const MakeCores& make_cores) {
  Setup setup = trial.setup;
  setup.other_cores = [&](const World& world) {
    Straps straps = world.straps();
    if (trial.own_board) {
      // Such a program stops at its first break and never returns, so it needs neither.
      straps.break_address = static_cast<Address>(random_bits(~setup.seed, 0)) / 4 * 4;
      straps.exit_address = static_cast<Address>(random_bits(~setup.seed, 0) >> 32) / 4 * 4;
    }
    return make_cores(world, straps);
  };
  return finished(setup, trial.limit);
}

}  // namespace n2sim::strength
