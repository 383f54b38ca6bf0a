// What programs compute, on every core and under every kind of disturbance.
#include <fmt/core.h>

#include <set>

#include "sc_model/isa/instructions.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

void check_passes(const Setup& setup, const std::vector<std::string>& finds) {
  const Run run = finished(setup);
  INFO(describe(run));
  CHECK(passed(run));
  CHECK(run.world.verdict.status == (finds.empty() ? Status::halted : Status::fault));
  std::set<std::string> found;
  for (const Finding& finding : run.world.verdict.findings) found.emplace(finding.kind);
  CHECK(found == std::set(finds.begin(), finds.end()));
}

struct RetirementLog : Observer {
  void on_cycle(const CycleView& view) override {
    if (view.leader().retirement.valid) records.push_back(view.leader().retirement);
  }

  std::vector<Retirement> records;
};

std::vector<Retirement> retired_by(const Setup& setup) {
  RetirementLog log;
  finished(setup, &log);
  return log.records;
}

// From `begin` up to `end`, without the handler and without the attempt that it cut short.
std::vector<Retirement> own_work(const Setup& setup, const std::vector<Retirement>& records) {
  const Address start = address_of(setup, "_start");
  const Address begin = address_of(setup, "begin");
  const Address end = address_of(setup, "end");
  std::vector<Retirement> own;
  for (const Retirement& record : records) {
    if (record.pc == end) break;
    if (record.pc < start || record.cause == Cause::interrupt) continue;
    if (!own.empty() || record.pc == begin) {
      own.push_back({.rd = record.rd,
                     .pc = record.pc,
                     .next_pc = record.next_pc,
                     .rd_value = record.rd == Reg::zero ? 0 : record.rd_value});
    }
  }
  return own;
}

Cycle cycle_of(const Setup& setup, std::string_view symbol) {
  CycleLog log;
  finished(setup, &log, 5000);
  for (const Retired& retired : log.retirements()) {
    if (retired.record.pc == address_of(setup, symbol)) return retired.cycle;
  }
  return 0;
}

}  // namespace

TEST_CASE("the shared programs pass on each core and side, with any wait states") {
  const std::vector<SharedProgram> programs = shared_programs();
  REQUIRE(programs.size() >= 27);
  for (const SharedProgram& program : programs) {
    REQUIRE(!program.cores.empty());
    Setup setup = program.setup;
    for (const CoreKind core : program.cores) {
      for (const Sides sides : kSides) {
        for (const WaitStates waits : kWaits) {
          setup.core = core;
          setup.sides = sides;
          setup.wait_states = waits;
          check_passes(setup, program.finds);
        }
      }
    }
  }
}

TEST_CASE("the shared programs pass from random RTL state") {
  for (const SharedProgram& program : shared_programs()) {
    Setup setup = program.setup;
    setup.random_state = true;
    for (const CoreKind core : program.cores) {
      for (const WaitStates waits : kWaits) {
        setup.core = core;
        setup.wait_states = waits;
        ++setup.seed;
        check_passes(setup, program.finds);
      }
    }
  }
}

TEST_CASE("reset clears whatever the RTL powers up with") {
  for (const CoreKind core : kCores) {
    Setup setup = shared_setup("nested_calls.s", core);
    setup.random_state = true;
    for (setup.seed = 1; setup.seed <= 200; ++setup.seed) {
      setup.wait_states.random = setup.seed % 2 == 0;
      use_call_hardware(setup, setup.seed > 100);
      check_passes(setup, {});
    }
  }
}

TEST_CASE("the shared programs retire every instruction on every core") {
  const std::vector<SharedProgram> programs = shared_programs();
  for (const CoreKind core : kCores) {
    // `custom` ends any run as a fault, so no passing program can hold it.
    std::set<std::string_view> missing;
    for (const Instruction& row : kInstructions) missing.insert(row.name);
    missing.erase("custom");
    for (SharedProgram program : programs) {
      if (std::ranges::count(program.cores, core) == 0) continue;
      program.setup.core = core;
      RetirementLog log;
      finished(program.setup, &log, 20'000);
      for (const Retirement& record : log.records) {
        if (record.cause != Cause::interrupt)
          missing.erase(instruction_of(record.instruction).name);
      }
    }
    CAPTURE(name(core));
    CAPTURE(missing);
    CHECK(missing.empty());
  }
}

TEST_CASE("a wrong expected value fails a shared program at its line") {
  std::string source = shared_program("shifts.s").source;
  const std::size_t place = source.find("0xfff87654");
  REQUIRE(place != std::string::npos);
  source.replace(place, 10, "0x00087654");
  const unsigned line = 1 + std::ranges::count(source.substr(0, place), '\n');
  for (const CoreKind core : kCores) {
    const Run run = finished(setup_of(source, core));
    CHECK(!passed(run));
    CHECK(run.registers()[2] == 0xbad);
    CHECK(diagnostic_at(run.world.program(), run.world.verdict.pc, {}, "").line == line);
  }
}

TEST_CASE("every undefined opcode raises cause 5") {
  // The blanks in the two opcode tables of the processor guide. wrprs and rdprs are in traps.s.
  std::vector<Word> words{0x02, 0x09, 0x0a, 0x11, 0x12, 0x19, 0x1a, 0x1d, 0x1f,
                          0x21, 0x22, 0x29, 0x2a, 0x31, 0x39, 0x3d, 0x3e, 0x3f};
  for (const Word opx : {0x00, 0x0a, 0x0f, 0x11, 0x15, 0x19, 0x21, 0x22, 0x23, 0x2a, 0x2b,
                         0x2c, 0x2f, 0x32, 0x33, 0x35, 0x37, 0x38, 0x3c, 0x3d, 0x3e, 0x3f}) {
    words.push_back(opx << 11 | 0x3a);
  }
  for (const CoreKind core : kCores) {
    for (const Word word : words) {
      Setup setup = setup_of(fmt::format("_start: nop\n.word {}\n", word), core);
      setup.checks = false;
      CAPTURE(name(core), word);
      const Retirement last = retired_by(setup).back();
      CHECK(last.cause == Cause::illegal);
      CHECK(last.rd == Reg::ea);
      CHECK(last.rd_value == 8);
      CHECK(last.next_pc == 0x20);
    }
  }
}

TEST_CASE("each core raises the causes of the processor guide") {
  struct Row {
    const char* code;
    std::array<int, 3> causes;  // on step, e and f
  };
  const auto row = GENERATE(values<Row>({
      {"trap", {3, 3, 3}},
      {"custom 0, r2, r3, r4", {4, 4, 4}},
      {"mul r2, r3, r4", {0, 4, 0}},
      {"muli r2, r3, 4", {0, 4, 0}},
      {"mulxss r2, r3, r4", {0, 4, 0}},
      {"mulxsu r2, r3, r4", {0, 4, 0}},
      {"mulxuu r2, r3, r4", {0, 4, 0}},
      {"div r2, r3, sp", {0, 4, 0}},
      {"divu r2, r3, sp", {0, 4, 0}},
      {"div r2, r3, zero", {8, 4, 8}},
      {"rdprs r2, r3, 0", {5, 5, 5}},
      {"ldw r2, 2(zero)", {6, 0, 6}},
      {"sth r2, 257(zero)", {6, 0, 6}},
      {".word 0x00000086", {7, 0, 7}},  // br, by 2 bytes
      {".word 0x000000a6", {7, 0, 7}},  // beq zero, zero, likewise
      {".word 0x0000009e", {0, 0, 0}},  // bne zero, zero, which does not go there
  }));
  for (std::size_t i = 0; i < kCores.size(); ++i) {
    Setup setup = setup_of(fmt::format("_start: nop\n{}\nbreak\n", row.code), kCores.at(i));
    setup.checks = false;
    CAPTURE(row.code, name(setup.core));
    CHECK(static_cast<int>(retired_by(setup).at(1).cause) == row.causes.at(i));
  }
}

TEST_CASE("an interrupt on any cycle of a call sequence leaves the right result") {
  const bool call_hardware = GENERATE(false, true);
  for (const CoreKind core : kCores) {
    for (const WaitStates waits : kWaits) {
      Setup setup = shared_setup("interrupted_calls.s", core, waits);
      use_call_hardware(setup, call_hardware);
      const auto press_at = [&](Cycle cycle) {
        setup.script = InputScript({InputEvent{.cycle = cycle}});
      };
      press_at(4000);
      const Cycle end = cycle_of(setup, "end");
      const std::vector<Retirement> undisturbed = own_work(setup, retired_by(setup));
      REQUIRE(undisturbed.size() == 31);

      std::set<Address> spared;
      for (const Retirement& record : undisturbed) spared.insert(record.pc);
      for (Cycle cycle = 0; cycle <= end; ++cycle) {
        press_at(cycle);
        RetirementLog log;
        const Run run = finished(setup, &log);
        INFO(describe(run) << "with the key pressed in cycle " << cycle);
        REQUIRE(passed(run));
        REQUIRE(run.world.verdict.findings.empty());
        REQUIRE((own_work(setup, log.records) == undisturbed));
        for (const Retirement& record : log.records) {
          if (record.cause == Cause::interrupt) spared.erase(record.pc);
        }
      }
      INFO(describe(setup));
      CAPTURE(spared);
      CHECK(spared.empty());
    }
  }
}

}  // namespace n2sim::test
