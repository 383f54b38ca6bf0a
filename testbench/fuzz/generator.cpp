#include "testbench/fuzz/generator.h"

#include "testbench/fuzz/composer.h"

namespace n2sim::fuzz {
namespace {

// Filling the shadow stack takes as long as forty other programs do.
constexpr std::uint64_t kOverflowPeriod = 1000;
constexpr std::uint64_t kFirstOverflow = 99;

}  // namespace

Trial make_trial(const Setup& machine, const Recipe& recipe, std::uint64_t seed,
                 std::uint64_t index) {
  Dice dice(random_bits(seed, index));
  Trial trial{.setup = machine};
  Setup& setup = trial.setup;
  setup.seed = dice.below(1'000'000'000);

  // These programs keep no calling convention, and their handler deals with every exception.
  setup.checks = false;
  for (const FindingKind kind : {FindingKind::misaligned_access, FindingKind::custom_instruction,
                                 FindingKind::shadow_stack_fault}) {
    setup.wanted_checks.turn_off(kind);
  }

  Recipe wanted = recipe;
  wanted.interrupts = dice.percent(60) && recipe.interrupts;
  const Repertoire repertoire(wanted, setup.core, *setup.board);
  setup.random_interrupts = repertoire.recipe.interrupts;
  setup.random_state = dice.percent(75) && recipe.random_state;
  const unsigned waits = dice.below(10);
  if (recipe.wait_states) setup.wait_states = {waits == 0 ? dice.between(1, 3) : 0, waits >= 5};

  const bool has_call_hardware = repertoire.recipe.exceptions && !recipe.portable;
  const bool overflows = has_call_hardware && index % kOverflowPeriod == kFirstOverflow;
  setup.shadow_stack = overflows || (dice.percent(30) && has_call_hardware);
  setup.return_predictor = dice.percent(50) && setup.core == CoreKind::f;

  const Shadow shadow = overflows            ? Shadow::overflowing
                        : setup.shadow_stack ? Shadow::on
                                             : Shadow::off;
  trial.sketch = compose(repertoire, dice, shadow);
  trial.link();
  return trial;
}

}  // namespace n2sim::fuzz
