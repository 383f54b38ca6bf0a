// Lock step has to report each planted fault in the first cycle in which it shows.
//
// The cycles follow from planted.s. On step, the nth instruction to run (from 0) is in T1 to T5 in
// cycles 5n to 5n + 4, and what a step writes shows in the cycle after it. On f:
//
//   line               F      D      E   M   A   W
//    3 call            3      4      5   6   7   8
//   14 ret             7      8      9   10  11  12
//    4 stb             10     11     12  13  14  15
//    5 ldw             11     12     13  14  15  16
//    6 addi r11        12     13-15  16  17  18  19
//    7 addi r12        13-15  16     17  18  19  20
//   10 bne, missed     18     19     20  21  22  23
//   10 bne, predicted  23     24     25  26  27  28
//   10 bne, missed     26     27     28  29  30  31
//   11 break           30     31     32  33  34  35
#include <fmt/core.h>

#include "assembler/files.h"
#include "testbench/bench/divergence_report.h"
#include "tests/lock_step/planted_cores.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

using Catch::Matchers::Contains;
using Catch::Matchers::StartsWith;

Setup planted_setup(CoreKind core) {
  return setup_of(read_file(N2SIM_SOURCE_DIR "/tests/lock_step/planted.s"), core);
}

Run finished_with(const Setup& setup, const std::string& fault, Observer* observer = nullptr) {
  Run run(setup, [&](const World& world) { return make_planted_cores(world, fault); });
  finish(run, observer);
  return run;
}

struct Planted {
  CoreKind core;
  const char* fault;
  Cycle cycle;
  const char* signal;
  Word model;
  Word rtl;
  unsigned line;
  const char* instruction;
};

std::vector<Planted> planted_faults() {
  using enum CoreKind;
  return {
      {step, "link_off_by_four", 14, "RY", 0x0c, 0x10, 3, "call leaf"},
      {step, "ret_from_field_b", 27, "RA", 0x0c, 0, 14, "ret"},
      {step, "wrong_byte_lane", 33, "data_byteenable", 0b0010, 0b0100, 4, "stb r9, 1(r8)"},
      {step, "load_one_cycle_late", 39, "step", 5, 4, 5, "ldw r10, 0(r8)"},
      {step, "wrong_file_write", 45, "r11", 0x5a01, 0x80005a01, 6, "addi r11, r10, 1"},
      {f, "link_off_by_four", 8, "retire_rd_value", 0x0c, 0x10, 3, "call leaf"},
      {f, "ret_from_field_b", 9, "instr_address", 0x0c, 0, 14, "ret"},
      {f, "no_late_stall", 13, "stall", 1, 0, 6, "addi r11, r10, 1"},
      {f, "wrong_byte_lane", 14, "data_byteenable", 0b0010, 0b0100, 4, "stb r9, 1(r8)"},
      {f, "wrong_file_write", 19, "r11", 0x5a01, 0x80005a01, 6, "addi r11, r10, 1"},
      {f, "no_bypass_from_e", 20, "retire_rd_value", 0x5a02, 1, 7, "addi r12, r11, 1"},
      {f, "predictor_never_rises", 24, "flush", 1, 0, 10, "bne r13, zero, again"},
      // A register that nothing writes or reads afterwards is compared only at the end.
      {step, "stray_file_write", 90, "r20", 0, 1, 11, "break"},
      {f, "stray_file_write", 35, "r20", 0, 1, 11, "break"},
  };
}

}  // namespace

TEST_CASE("a planted RTL fault is reported in its first cycle, at its instruction") {
  const bool observed = GENERATE(false, true);
  for (const Planted& row : planted_faults()) {
    CycleLog log;
    const Run run = finished_with(planted_setup(row.core), row.fault, observed ? &log : nullptr);
    INFO(row.fault << ": " << describe(run));
    REQUIRE(run.world.verdict.status == Status::diverged);
    const Divergence& divergence = run.world.verdict.divergence.value();
    CHECK(divergence.cycle == row.cycle);
    CHECK(divergence.differences.front().signal == row.signal);
    CHECK(divergence.differences.front().model == row.model);
    CHECK(divergence.differences.front().rtl == row.rtl);

    const std::string report = divergence_text(run.world.program(), divergence);
    CHECK_THAT(report, StartsWith(fmt::format("test.s:{}: error:", row.line)));
    CHECK_THAT(report, Contains(fmt::format("cycle {}, on `{}", row.cycle, row.instruction)));
    CHECK_THAT(report, Contains(fmt::format("\n  {} ", row.signal)));
    if (observed) CHECK(log.cycles.size() == row.cycle + 1);
  }
}

TEST_CASE("a divergence comes with the instructions that led to it") {
  const Run run = finished_with(planted_setup(CoreKind::step), "wrong_byte_lane");
  std::vector<std::pair<Cycle, Address>> history;
  for (const Retired& retired : run.world.verdict.divergence.value().history) {
    history.emplace_back(retired.cycle, retired.record.pc);
  }
  CHECK(history == decltype(history){{5, 0}, {10, 4}, {15, 8}, {20, 0x2c}, {25, 0x30}, {30, 0x34}});
}

TEST_CASE("with no fault switched on, the planted RTL keeps lock step") {
  for (const CoreKind core : {CoreKind::step, CoreKind::f}) {
    const Run run = finished_with(planted_setup(core), "");
    CHECK(run.world.verdict.status == Status::halted);
    CHECK(run.world.cycle == (core == CoreKind::f ? 35U : 90U));
    for (const char* name : {"loads_stores.s", "jumps.s", "interrupted_calls.s"}) {
      CHECK(passed(finished_with(shared_setup(name, core, kRandomWaits), "")));
    }
  }
}

}  // namespace n2sim::test
