// The random programs themselves, and what becomes of one that fails.
#include <algorithm>

#include "assembler/source/assemble.h"
#include "testbench/fuzz/repertoire.h"
#include "testbench/fuzz/shrinker.h"
#include "tests/lock_step/planted_cores.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test::random_programs {
namespace {

using fuzz::make_trial;
using fuzz::Recipe;
using fuzz::Trial;

const std::vector<std::pair<CoreKind, std::string>> kPlantedFaults{
    {CoreKind::step, "link_off_by_four"}, {CoreKind::step, "ret_from_field_b"},
    {CoreKind::step, "wrong_byte_lane"},  {CoreKind::step, "load_one_cycle_late"},
    {CoreKind::step, "wrong_file_write"}, {CoreKind::step, "stray_file_write"},
    {CoreKind::f, "link_off_by_four"},    {CoreKind::f, "ret_from_field_b"},
    {CoreKind::f, "wrong_byte_lane"},     {CoreKind::f, "no_bypass_from_e"},
    {CoreKind::f, "no_late_stall"},       {CoreKind::f, "predictor_never_rises"}};

void finish_run(Run& run, Cycle limit, Observer* observer) { finish(run, observer, limit); }

Recipe only(std::initializer_list<std::string_view> names) {
  Recipe recipe{.opcodes = {}};
  for (const std::string_view name : names) {
    recipe.opcodes.set(opcode_of(instruction_named(name)->bits));
  }
  return recipe;
}

struct OpcodeLog : Observer {
  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    if (retired.valid) seen.set(opcode_of(retired.instruction));
    interrupts += retired.valid && retired.cause == Cause::interrupt;
  }

  fuzz::Opcodes seen;
  unsigned interrupts = 0;
};

// All but the registers of the handler, and then the data, which ends the image.
std::vector<Word> outcome_of(const Setup& setup, Observer* observer = nullptr) {
  const Run run = finished(setup, observer);
  INFO(describe(run));
  REQUIRE(run.world.verdict.status == Status::halted);
  RegisterValues registers = run.registers();
  registers[number(Reg::et)] = registers[number(Reg::ea)] = 0;
  std::vector<Word> words(registers.begin(), registers.end());
  const ContentSpan& data = setup.program->contents.back();
  for (Word offset = 0; offset < data.size; offset += 4) {
    words.push_back(run.world.memory.word(data.address + offset));
  }
  return words;
}

}  // namespace

TEST_CASE("the source of a random program assembles to the image that was run") {
  for (const Board& board : boards()) {
    for (std::uint64_t index = 0; index < 20; ++index) {
      const Recipe recipe = index % 5 == 4 ? only({"ldw", "callr", "ret", "br"}) : Recipe{};
      const Trial trial = make_trial({.board = &board}, recipe, 1, index);
      const std::string source = to_source(trial.sketch, board);
      CAPTURE(board.name, index);
      const Program assembled = assemble(
          {{"random.s", source}}, {.dialect = board.name == "epfl" ? Dialect::epfl : Dialect::gnu,
                                   .origin = board.reset_vector,
                                   .exception_vector = board.exception_vector});
      const Program& direct = *trial.setup.program;
      CHECK(assembled.warnings.empty());
      CHECK(assembled.entry == direct.entry);
      REQUIRE(assembled.sections.size() == direct.sections.size());
      for (std::size_t i = 0; i < direct.sections.size(); ++i) {
        CHECK(assembled.sections[i].address == direct.sections[i].address);
        CHECK((assembled.sections[i].bytes == direct.sections[i].bytes));
      }
    }
  }
}

TEST_CASE("a random program has about a thousand instructions") {
  for (std::uint64_t index = 0; index < 200; ++index) {
    const std::size_t size = make_trial({}, {}, 2, index).sketch.instruction_count();
    CHECK(size > 700);
    CHECK(size < 1500);
  }
}

TEST_CASE("any subset of the instructions gives fair programs that keep to it") {
  for (std::uint64_t index = 0; index < 400; ++index) {
    const std::uint64_t bits = random_bits(3, index);
    Recipe recipe{.opcodes = {},
                  .exceptions = (bits & 1) != 0,
                  .interrupts = (bits & 2) != 0,
                  .random_state = (bits & 4) != 0,
                  .stores_results = (bits & 8) != 0};
    for (const Instruction& row : kInstructions) {
      const std::uint64_t percent = std::array{10, 40, 70, 95}.at(bits >> 4 & 3);
      recipe.opcodes[opcode_of(row.bits)] = random_bits(bits, row.bits) % 100 < percent;
    }
    recipe.opcodes.set(opcode_of(fuzz::op("br")));        // a program has to end somehow
    recipe.opcodes.reset(opcode_of(fuzz::op("custom")));  // which stands for undefined words too
    const Board& board = boards()[(bits >> 8) % boards().size()];
    const Trial trial = make_trial(
        {.board = &board, .core = kCores.at(index % 3), .sides = Sides::model}, recipe, 3, index);
    CAPTURE(index, board.name);
    OpcodeLog log;
    finished(trial.setup, &log);
    CHECK((log.seen & ~recipe.opcodes).none());
    CHECK(rehearse(trial, recipe, finish_run, fuzz::kTrialCycles).has_value());
  }
}

TEST_CASE("a portable program ends alike on every core, whatever disturbs it") {
  unsigned interrupts = 0;
  for (std::uint64_t index = 0; index < 40; ++index) {
    // The other half has what core e does in its own way.
    const bool suits_e = index % 2 == 0;
    const Recipe recipe{.exceptions = !suits_e, .random_state = false, .portable = true};
    Setup setup =
        make_trial({.core = suits_e ? CoreKind::e : CoreKind::step}, recipe, 4, index).setup;
    const bool interrupted = std::exchange(setup.random_interrupts, false);
    setup.wait_states = {};
    const std::vector<Word> undisturbed = outcome_of(setup);
    setup.random_interrupts = interrupted;
    for (const CoreKind core : kCores) {
      for (const WaitStates waits : kWaits) {
        if (core == CoreKind::e && !suits_e) continue;
        setup.core = core;
        setup.wait_states = waits;
        setup.return_predictor = core == CoreKind::f && index % 4 < 2;
        OpcodeLog log;
        CAPTURE(index);
        CHECK((outcome_of(setup, &log) == undisturbed));
        interrupts += log.interrupts;
      }
    }
  }
  CHECK(interrupts > 1000);
}

TEST_CASE("random programs keep lock step and the rules of Avalon, on both faces") {
  for (const CoreKind core : kCores) {
    for (std::uint64_t index = 0; index < 60; ++index) {
      const Setup setup = make_trial({.core = core}, {}, 5, index).setup;
      const Run run = finished(setup);
      INFO(describe(run));
      REQUIRE(run.world.verdict.status == Status::halted);
      if (index >= 12 || setup.random_state) continue;
      const Run at_pins = finished_at_pin_level(setup, nullptr);
      CHECK(at_pins.world.cycle == run.world.cycle);
      CHECK(at_pins.registers() == run.registers());
    }
  }
}

TEST_CASE("planted faults are found, and shrink to a median of ten instructions or fewer") {
  std::vector<std::size_t> sizes;
  for (const auto& [core, fault] : kPlantedFaults) {
    const Setup machine{.core = core, .other_cores = [name = fault](const World& world) {
                          return make_planted_cores(world, name);
                        }};
    const auto diverges = [](const Trial& trial) {
      return finished(trial.setup).world.verdict.status == Status::diverged;
    };
    std::uint64_t index = 0;
    while (index < 20 && !diverges(make_trial(machine, {}, 6, index))) ++index;
    CAPTURE(fault, index);
    REQUIRE(index < 20);

    Trial small = shrink(make_trial(machine, {}, 6, index), {}, finish_run, [] { return true; });
    INFO(to_source(small.sketch, *machine.board));
    CHECK(diverges(small));
    small.setup.other_cores = nullptr;
    CHECK(finished(small.setup).world.verdict.status == Status::halted);
    sizes.push_back(small.sketch.instruction_count());
    CHECK(sizes.back() <= 30);
  }
  std::ranges::sort(sizes);
  CAPTURE(sizes);
  CHECK(sizes[sizes.size() / 2] <= 10);
}

TEST_CASE("a fault that depends on where things lie still shrinks") {
  Trial trial = make_trial({}, {}, 7, 0);
  const Word size = trial.setup.program->sections.back().size;
  trial.setup.other_cores = [size](const World& world) {
    const bool in_place = world.program().sections.back().size == size;
    return make_planted_cores(world, in_place ? "load_one_cycle_late" : "");
  };
  const Trial small = shrink(trial, {}, finish_run, [tries = 0] mutable { return ++tries < 500; });
  INFO(to_source(small.sketch, *small.setup.board));
  CHECK(finished(small.setup).world.verdict.status == Status::diverged);
  CHECK(small.sketch.instruction_count() <= 30);
}

}  // namespace n2sim::test::random_programs
