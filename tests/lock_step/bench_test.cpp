// The bench's own promises: two faces with the same cycles, Avalon's rules, copies and replays.
#include <fmt/core.h>

#include "testbench/bench/recording.h"
#include "testbench/fuzz/generator.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

std::vector<Word> words_of(const Inputs& in) {
  return {in.irq,           in.instruction.waitrequest, in.instruction.readdatavalid,
          in.data.readdata, in.data.waitrequest,        in.instruction.readdata};
}

std::string difference(const std::optional<CoreView>& a, const std::optional<CoreView>& b) {
  if (!a || !b) return a.has_value() == b.has_value() ? "" : "a side is missing";
  std::string names;
  for_each_signal(*a, *b, [&](Signal signal, auto x, auto y) {
    if (signal.valid && x != y) names += fmt::format("{} ", signal.name);
  });
  return names;
}

// Empty if every signal is the same on every cycle.
std::string difference(const CycleLog& a, const CycleLog& b) {
  if (a.cycles.empty() || a.cycles.size() != b.cycles.size()) {
    return fmt::format("{} cycles against {}", a.cycles.size(), b.cycles.size());
  }
  for (std::size_t i = 0; i < a.cycles.size(); ++i) {
    const CycleView& x = a.cycles[i];
    const CycleView& y = b.cycles[i];
    std::string names = difference(x.model, y.model) + difference(x.rtl, y.rtl);
    if (x.cycle != y.cycle || words_of(x.inputs) != words_of(y.inputs)) names += "inputs";
    if (!names.empty()) return fmt::format("in cycle {}: {}", x.cycle, names);
  }
  return "";
}

Setup random_setup(CoreKind core, WaitStates waits) {
  Setup setup;
  for (unsigned index = 0; !setup.random_interrupts; ++index) {
    setup = fuzz::make_trial({.core = core}, {}, 1, index).setup;
  }
  setup.wait_states = waits;
  setup.random_state = false;
  return setup;
}

void check_faces(const Setup& setup) {
  constexpr Cycle kCycles = 3000;
  CycleLog quantum;
  CycleLog pins;
  const Run a = finished(setup, &quantum, kCycles);
  const Run b = finished_at_pin_level(setup, &pins, kCycles);
  INFO(describe(b));
  CHECK_THAT(difference(quantum, pins), Catch::Matchers::Equals(""));
  CHECK(!b.world.verdict.divergence);
  CHECK(a.registers() == b.registers());
}

// All that a user can learn of a run once it has ended.
std::string outcome_of(const Run& run) {
  const World& world = run.world;
  std::string text = fmt::format(
      "status {} at {}, {} cycles, {} instructions, {} calls, {} findings, printed '{}', words",
      static_cast<int>(world.verdict.status), world.verdict.pc, world.cycle, world.instructions,
      world.calls.counts().calls, world.verdict.findings.size(), world.console.transcript());
  for (const Word value : run.registers()) text += fmt::format(" {:x}", value);
  const Section& last = world.program().sections.back();
  for (Word i = 0; i < 32; i += 4) {
    text += fmt::format(" {:x} {:x}", world.memory.word(last.address + i),
                        world.memory.word(world.setup.board->stack_top - 4 - i));
  }
  return text;
}

// Each copy runs to its end before the original goes on, so any sharing between them shows.
void check_copies(const Setup& setup, unsigned most) {
  const Run whole = finished(setup);
  INFO(describe(whole));
  REQUIRE(whole.world.verdict.ending == Ending::breakpoint);
  const std::string expected = outcome_of(whole);
  Run original(setup);
  while (original.world.running()) {
    Run copy = original;
    finish(copy);
    CAPTURE(original.world.cycle);
    REQUIRE(outcome_of(copy) == expected);
    advance(original, original.world.cycle + 1 + whole.world.cycle / most);
  }
  finish(original);
  CHECK(outcome_of(original) == expected);
}

// Adds up typed characters for ever.
constexpr std::string_view kListener = R"(
_start: movia   r8, 0xff201000
1:      ldwio   r9, 0(r8)
        add     r10, r10, r9
        addi    r11, r11, 1
        br      1b
)";

}  // namespace

TEST_CASE("the two faces show the same signals on every cycle") {
  for (const CoreKind core : kCores) {
    for (const WaitStates waits : kWaits) {
      Setup setup = random_setup(core, waits);
      for (const Sides sides : kSides) {
        setup.sides = sides;
        check_faces(setup);
      }
    }
  }
  for (SharedProgram& program : shared_programs()) {
    for (const CoreKind core : program.cores) {
      program.setup.core = core;
      program.setup.wait_states = kRandomWaits;
      check_faces(program.setup);
    }
  }
}

TEST_CASE("the model alone skips a wait for an interrupt, and ends as lock step does") {
  for (const char* wait : {"br wait", "jmpi wait", "beq r0, r0, wait", "jmp r10"}) {
    for (const CoreKind core : kCores) {
      Setup setup = setup_of(fmt::format(R"(
        .section .exceptions, "ax"
        stwio   zero, 0(r8)
        stwio   zero, 16(r8)
        ldwio   et, 16(r8)      # a snapshot of the timer, so that a late interrupt shows
        add     r2, r2, et
        subi    ea, ea, 4
        eret
        .text
_start: movia   r8, 0xff202000
        movia   r10, wait
        movi    r9, 1012
        stwio   r9, 8(r8)
        stwio   zero, 12(r8)
        movi    r9, 7
        stwio   r9, 4(r8)
        wrctl   status, r9
        wrctl   ienable, r9
wait:   {}
)",
                                         wait),
                             core);
      for (const Cycle limit : {500, 7001, 40'003}) {
        setup.sides = Sides::both;
        const Run every_cycle = finished(setup, nullptr, limit);
        setup.sides = Sides::model;
        CAPTURE(wait, limit);
        CHECK(every_cycle.world.verdict.status == Status::limit);
        CHECK(outcome_of(finished(setup, nullptr, limit)) == outcome_of(every_cycle));
      }
    }
  }
}

TEST_CASE("a branch to itself that has just been overwritten is no wait to skip") {
  Setup setup = setup_of(R"(
_start: movia   r8, 0xff202000
        movi    r9, -1
        stwio   r9, 12(r8)
        movi    r9, 7
        stwio   r9, 4(r8)
        wrctl   status, r9
        wrctl   ienable, r9
        ldw     r10, count(zero)
        stw     r10, wait(zero)
wait:   br      wait
        nop
        nop
        br      wait
count:  addi    r2, r2, 1
)",
                         CoreKind::f);
  setup.sides = Sides::both;
  const Run every_cycle = finished(setup, nullptr, 5000);
  setup.sides = Sides::model;
  CHECK(every_cycle.world.verdict.status == Status::limit);
  CHECK(outcome_of(finished(setup, nullptr, 5000)) == outcome_of(every_cycle));
}

TEST_CASE("the seed decides the random wait states") {
  Setup setup = shared_setup("comparisons.s", CoreKind::step, kRandomWaits);
  const Cycle first = finished(setup).world.cycle;
  CHECK(finished(setup).world.cycle == first);
  ++setup.seed;
  CHECK(finished(setup).world.cycle != first);
}

TEST_CASE("a run copied at any cycle ends as the original does") {
  for (const CoreKind core : kCores) {
    for (const Sides sides : kSides) {
      Setup setup = shared_setup("interrupted_calls.s", core, kRandomWaits);
      setup.sides = sides;
      check_copies(setup, 10'000);
    }
    check_copies(shared_setup("interrupted_calls.s", core), 10'000);
    check_copies(shared_setup("devices/uart_interrupt.s", core, kRandomWaits), 100);
    check_copies(shared_setup("devices/timer_interrupt.s", core, kRandomWaits), 100);
    check_copies(random_setup(core, kRandomWaits), 20);
  }
}

TEST_CASE("a replayed window shows the cycles of the live run") {
  constexpr Cycle kLate = Recording::kSpacing + 200'000;
  constexpr Cycle kEnd = kLate + 1000;
  // From the start, across some typing, from a snapshot across more, and up to the end.
  const std::vector<Window> windows{
      {0, 50}, {950, 1100}, {kLate - 100, kLate + 100}, {kEnd - 100, kEnd}};
  for (const CoreKind core : kCores) {
    Setup setup = setup_of(std::string(kListener), core);
    setup.wait_states = kRandomWaits;
    Run run(setup);
    Recording recording(setup, kNever);
    const auto run_to = [&](Cycle end, Observer* observer) {
      while (run.world.cycle < end) {
        const Cycle now = run.world.cycle;
        if (now == 1000 || now == kLate) recording.type(run, "typed");
        const Cycle typing = now < 1000 ? 1000 : now < kLate ? kLate : kNever;
        bench().advance(run, std::min({end, typing, now + 10'000}), observer);
        recording.offer_snapshot(run);
      }
    };
    std::vector<CycleLog> live(windows.size());
    for (std::size_t i = 0; i < windows.size(); ++i) {
      run_to(windows[i].from, nullptr);
      run_to(std::min(windows[i].to + 1, kEnd), &live[i]);
    }
    run.conclude(Status::limit, &live.back());
    REQUIRE(run.registers()[10] != 0);

    for (std::size_t i = 0; i < windows.size(); ++i) {
      CycleLog replayed;
      recording.replay(bench(), windows[i], run.world, replayed);
      CAPTURE(name(core), windows[i].from);
      CHECK(replayed.cycles.size() == windows[i].to - windows[i].from + 1);
      CHECK_THAT(difference(live[i], replayed), Catch::Matchers::Equals(""));
    }
  }
}

}  // namespace n2sim::test
