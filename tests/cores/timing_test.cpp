// What instructions cost. The figures for e and f are those of Intel's processor reference guide,
// tables 72 and 65; docs/timing.md lists the ones that the guide leaves open.
#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

constexpr std::array kEachSide{Sides::model, Sides::rtl};

// An ordinary instruction that shows in the log. The handler begins with one too.
constexpr Word kMark = 0x1234 << 6 | 0x14;
constexpr std::string_view kPrelude = R"(
        .set    nobreak
        .macro  mark
        ori     zero, zero, 0x1234
        .endm
        .section .exceptions, "ax"
        mark
        break
        .data
data:   .word   1, 0, 0, 0
        .text
_start:
)";

// The cycles from each odd mark to the next, less those that a mark takes itself.
std::vector<Cycle> costs_of(const std::string& source, CoreKind core, Sides sides,
                            unsigned waits = 0) {
  Setup setup = setup_of(std::string(kPrelude) + source, core);
  setup.sides = sides;
  setup.wait_states.fixed = waits;
  setup.checks = false;
  CycleLog log;
  const Run run = finished(setup, &log, 10'000);
  INFO(describe(run));
  REQUIRE(run.world.verdict.ending == Ending::breakpoint);

  const Cycle mark = core == CoreKind::f ? 1 : (core == CoreKind::e ? 6 : 5) + waits;
  std::vector<Cycle> costs;
  std::optional<Cycle> opened;
  for (const Retired& retired : log.retirements()) {
    if (retired.record.instruction != kMark) continue;
    if (opened) costs.push_back(retired.cycle - *opened - mark);
    opened = opened ? std::nullopt : std::optional(retired.cycle);
  }
  return costs;
}

// Of the last of some passes through `code`, whose jumps all go to `after`.
Cycle cost_of(std::string_view code, CoreKind core, Sides sides, unsigned passes = 1,
              unsigned waits = 0) {
  constexpr std::string_view kLoop = R"(
        movi    r20, {}
again:  movia   r8, data
        movi    r9, 31
        movi    r10, 3
        movia   r11, after
        mov     ra, r11
        mov     ea, r11
        mov     ba, r11
        movi    r4, 12
        mov     r5, r8
        mark
        {}
after:  mark
        subi    r20, r20, 1
        bne     r20, zero, again
        break
)";
  const std::vector<Cycle> costs = costs_of(fmt::format(kLoop, passes, code), core, sides, waits);
  REQUIRE(!costs.empty());
  return costs.back();
}

struct Row {
  std::vector<const char*> mnemonics;
  const char* operands;
  std::array<Cycle, 3> cycles;  // on step, e and f
  unsigned passes = 1;
};

std::vector<Row> table() {
  return {
      {{"add", "sub", "and", "or", "xor", "nor"}, "r2, r9, r10", {5, 6, 1}},
      {{"cmpeq", "cmpne", "cmplt", "cmpge", "cmpltu", "cmpgeu"}, "r2, r9, r10", {5, 6, 1}},
      {{"addi", "andi", "ori", "xori", "andhi", "orhi", "xorhi"}, "r2, r9, 1", {5, 6, 1}},
      {{"cmpeqi", "cmpnei", "cmplti", "cmpgei", "cmpltui", "cmpgeui"}, "r2, r9, 1", {5, 6, 1}},
      {{"nextpc r2", "sync", "rdctl r2, status"}, "", {5, 6, 1}},

      // Not taken as predicted; taken against the prediction; taken as predicted.
      {{"beq", "blt", "bltu"}, "r9, r10, after", {5, 6, 1}},
      {{"bne", "bge", "bgeu"}, "r9, r10, after; nop", {5, 6, 4}},
      {{"bne", "bge", "bgeu"}, "r9, r10, after; nop", {5, 6, 2}, 2},
      // Taken once, and then not taken against the prediction.
      {{"cmpeqi r2, r20, 2; bne"}, "r2, zero, after", {10, 12, 1 + 4}, 2},
      {{"br", "call", "jmpi"}, "after; nop", {5, 6, 2}},
      {{"jmp r11", "callr r11", "ret"}, "; nop", {5, 6, 3}},

      {{"trap", "eret", "bret", "flushp", "wrctl ienable, r9"}, "", {5, 6, 5}},
      {{"wrprs r2, r9", "rdprs r2, r9, 0", ".word 0x3f"}, "", {5, 6, 5}},
      {{"break 1"}, "", {5 + 5, 6 + 6, 5 + 5}},  // and the bret that ends the request

      {{"ldw", "ldwio"}, "r2, 0(r8)", {5, 6 + 1, 1}},
      {{"ldh", "ldhu", "ldhio", "ldhuio"}, "r2, 2(r8)", {5, 9 + 1, 1}},
      {{"ldb", "ldbu", "ldbio", "ldbuio"}, "r2, 3(r8)", {5, 10 + 1, 1}},
      {{"stw", "sth", "stb", "stwio", "sthio", "stbio"}, "r2, 4(r8)", {5, 6 + 1, 1}},
      {{"flushd", "flushda", "initd", "initda"}, "0(r8)", {5, 6, 2}},
      {{"flushi", "initi"}, "r8", {5, 6, 4}},

      {{"sll", "srl", "sra", "rol", "ror"}, "r2, r8, zero", {5, 7, 1}},
      {{"sll", "srl", "sra", "rol", "ror"}, "r2, r8, r10", {5, 10, 1}},
      {{"sll", "srl", "sra", "rol", "ror"}, "r2, r8, r9", {5, 38, 1}},
      {{"slli", "srli", "srai", "roli"}, "r2, r8, 0", {5, 7, 1}},
      {{"slli", "srli", "srai", "roli"}, "r2, r8, 1", {5, 8, 1}},
      {{"slli", "srli", "srai", "roli"}, "r2, r8, 31", {5, 38, 1}},

      // On e these are unimplemented instructions.
      {{"mul", "mulxss", "mulxsu", "mulxuu"}, "r2, r9, r10", {5, 6, 1}},
      {{"muli"}, "r2, r9, 3", {5, 6, 1}},
      {{"div", "divu"}, "r2, r9, r10", {4 + 35, 6, 35}},
      {{"div", "divu"}, "r2, zero, r8", {4 + 35, 6, 35}},
  };
}

void check_on_f(const std::string& code, Cycle cycles, unsigned passes = 1) {
  for (const Sides sides : kEachSide) {
    CAPTURE(code, sides);
    CHECK(cost_of(code, CoreKind::f, sides, passes) == cycles);
  }
}

}  // namespace

TEST_CASE("each instruction takes the cycles of its core's table") {
  for (const Row& row : table()) {
    for (const char* mnemonic : row.mnemonics) {
      const std::string code = fmt::format("{} {}", mnemonic, row.operands);
      for (std::size_t i = 0; i < kCores.size(); ++i) {
        for (const Sides sides : kEachSide) {
          CAPTURE(code, name(kCores.at(i)), sides);
          CHECK(cost_of(code, kCores.at(i), sides, row.passes) == row.cycles.at(i));
        }
      }
    }
  }
}

TEST_CASE("on step and e, each wait state of a fetch or a transfer adds a cycle") {
  for (const Sides sides : kEachSide) {
    for (const unsigned n : {1, 3}) {
      CAPTURE(sides, n);
      CHECK(cost_of("add r2, r9, r9", CoreKind::step, sides, 1, n) == 5 + n);
      CHECK(cost_of("call after", CoreKind::step, sides, 1, n) == 5 + n);
      CHECK(cost_of("ldb r2, 0(r8)", CoreKind::step, sides, 1, n) == 5 + 2 * n);
      CHECK(cost_of("stw r2, 0(r8)", CoreKind::step, sides, 1, n) == 5 + 2 * n);
      CHECK(cost_of("ret", CoreKind::e, sides, 1, n) == 6 + n);
      CHECK(cost_of("ldw r2, 0(r8)", CoreKind::e, sides, 1, n) == 7 + 2 * n);
      CHECK(cost_of("ldh r2, 0(r8)", CoreKind::e, sides, 1, n) == 10 + 2 * n);
      CHECK(cost_of("ldb r2, 0(r8)", CoreKind::e, sides, 1, n) == 11 + 2 * n);
      CHECK(cost_of("stb r2, 0(r8)", CoreKind::e, sides, 1, n) == 7 + 2 * n);
    }
  }
}

TEST_CASE("on f, A stalls for each wait state of a transfer") {
  Setup setup = setup_of("_start: stw sp, 256(zero)\nldb r2, 256(zero)\nbreak\n", CoreKind::f);
  setup.wait_states.fixed = 3;
  CycleLog log;
  finished(setup, &log);
  const auto stalled = [](const CycleView& view) {
    return std::get<pipeline::Probe>(view.rtl->probe).stall == pipeline::Stall::bus_wait;
  };
  CHECK(std::ranges::count_if(log.cycles, stalled) == 3 + 3);
}

TEST_CASE("on f, two cycles must part a late result from its use") {
  const std::vector<std::pair<std::string, Cycle>> producers{
      {"ldw r2, 0(r8)", 1},    {"ldhu r2, 0(r8)", 1},     {"ldbio r2, 0(r8)", 1},
      {"slli r2, r9, 1", 1},   {"sra r2, r9, r10", 1},    {"ror r2, r9, r10", 1},
      {"rdctl r2, status", 1}, {"mul r2, r9, r10", 1},    {"muli r2, r9, 2", 1},
      {"div r2, r9, r10", 35}, {"mulxuu r2, r9, r10", 1}, {"divu r2, r9, r10", 35}};
  for (const auto& [producer, cycles] : producers) {
    for (const char* consumer : {"add r3, r2, r9", "add r3, r9, r2", "add r3, r2, r2",
                                 "stw r2, 4(r8)", "bltu r2, zero, after"}) {
      check_on_f(fmt::format("{}; {}", producer, consumer), cycles + 2 + 1);
      check_on_f(fmt::format("{}; nop; {}", producer, consumer), cycles + 1 + 1 + 1);
      check_on_f(fmt::format("{}; nop; nop; {}", producer, consumer), cycles + 2 + 1);
      check_on_f(fmt::format("{}; nop; nop; nop; {}", producer, consumer), cycles + 3 + 1);
    }
  }
}

TEST_CASE("on f, only a register that is really read can stall") {
  check_on_f("ldw r2, 0(r8); add r3, r9, r10", 2);
  check_on_f("ldw r2, 0(r8); addi r2, r9, 1", 2);  // field B is the destination
  check_on_f("ldw r2, 0(r8); ldw r2, 4(r8)", 2);
  check_on_f("ldw r2, 0(r8); add r2, r9, r10", 2);
  check_on_f("ldw zero, 0(r8); add r3, zero, zero", 2);
  check_on_f("ldw ba, 0(r8); eret", 1 + 5);                      // field B of eret holds 30
  check_on_f("ldw r2, 0(r8); br after; add r3, r2, r2", 1 + 2);  // fetched, but never run
  check_on_f("add r2, r9, r10; add r2, r2, r2; stw r2, 4(r8)", 3);
  check_on_f("call 1f; 1: stw ra, 4(r8)", 2 + 1);
}

TEST_CASE("on f, costs add up") {
  check_on_f("call 1f; br after; 1: ret", 2 + 3 + 2);
  check_on_f("call 1f; 1: call 1f; 1: jmpi after", 2 + 2 + 2);
  check_on_f("stw ra, 4(r8); ldw ra, 4(r8); ret", 1 + 1 + 2 + 3);
  check_on_f("stw ra, 4(r8); ldw ra, 4(r8); addi sp, sp, 0; ret", 1 + 1 + 1 + 1 + 3);
  check_on_f("stw r8, 4(r8); ldw r2, 4(r8); ldw r2, 4(r2); ldw r2, 4(r2)", 1 + 1 + 3 + 3);
  check_on_f("ldw r2, 0(r8); bne r2, zero, after; nop", 1 + 2 + 4);
  check_on_f("ldw r2, 0(r8); bne r2, zero, after; nop", 1 + 2 + 2, 2);
  check_on_f("ldw r2, 0(r8); wrctl ienable, r2", 1 + 2 + 5);
  check_on_f("div r2, r9, r10; div r3, r9, r10", 35 + 35);
  check_on_f("div r2, r9, r10; call after", 35 + 2);
  check_on_f("div r2, r9, r10; nop; call after", 35 + 1 + 2);
  check_on_f("div r2, r9, r10; ret", 35 + 3);
  check_on_f("div r2, r9, r10; nop; ret", 35 + 1 + 3);
  check_on_f("div r2, r9, r10; bne r9, r10, after; nop", 35 + 4);
  check_on_f("flushd 0(r8); ret", 2 + 3);
  check_on_f("flushi r8; flushp; call after", 4 + 5 + 2);
  // A whole subroutine that calls a leaf.
  check_on_f(
      "call 1f; br after; 1: subi sp, sp, 4; stw ra, 0(sp); call 2f; ldw ra, 0(sp);"
      "addi sp, sp, 4; ret; 2: ret",
      2 + (1 + 1 + 2 + 3 + 1 + 1 + 1 + 3) + 2);
}

TEST_CASE("on f, branches are predicted by 256 two-bit counters") {
  // Each `try` runs the branch at `place`, and takes it if `taken` is 1.
  constexpr std::string_view kBranches = R"(
        break
        .macro  try place, taken
        movi    r8, \taken
        call    \place
        .endm
        .macro  branch
        mark
        bne     r8, zero, 1f
1:      mark
        ret
        .endm
)";
  const auto check = [&](const std::string& tries, const std::vector<Cycle>& cycles) {
    const std::string source = fmt::format(
        "br 2f\n{}\n.balign 512\nfirst: branch\n.balign 512\nother: branch\n"
        ".balign 512\nalias: branch\n2: {}\nbreak\n",
        kBranches, tries);
    for (const Sides sides : kEachSide) CHECK(costs_of(source, CoreKind::f, sides) == cycles);
  };
  // The counter starts at 1, and goes 2 3 3 2 3 2 1 0 0 1 2 3.
  check(".irp taken, 1,1,1,0,1,0,0,0,0,1,1,1\ntry first, \\taken\n.endr",
        {4, 2, 2, 4, 2, 4, 4, 1, 1, 4, 4, 2});
  check("try first, 1; try other, 1", {4, 4});
  check("try first, 1; try alias, 1", {4, 2});
}

TEST_CASE("on step, call and ret move the return address as the textbook has it") {
  Setup setup = setup_of("_start: nop\ncall leaf\nbreak\nnop\nleaf: ret\n");
  constexpr Word kStart = kExitAddress;
  constexpr Word kCall = 0x10 << 4;
  constexpr Word kRet = 0xf800283a;
  struct After {
    int step;  // that has just ended
    Word pc, ir, pc_temp, ra, ry, r31;
  };
  const std::vector<After> steps{
      {1, 0x08, kCall, 0x04, 0, 0, kStart},    {2, 0x08, kCall, 0x04, 0, 0, kStart},
      {3, 0x10, kCall, 0x08, 0, 0, kStart},    {4, 0x10, kCall, 0x08, 0, 0x08, kStart},
      {5, 0x10, kCall, 0x08, 0, 0x08, 0x08},   {1, 0x14, kRet, 0x08, 0, 0x08, 0x08},
      {2, 0x14, kRet, 0x08, 0x08, 0x08, 0x08}, {3, 0x08, kRet, 0x14, 0x08, 0x08, 0x08}};
  for (const Sides sides : kEachSide) {
    setup.sides = sides;
    Run run(setup);
    advance(run, 5);
    for (const After& after : steps) {
      advance(run, run.world.cycle + 1);
      CAPTURE(sides, run.world.cycle);
      const CoreView core = run.cores().view(run.world.cycle, {}).leader();
      const auto& dp = std::get<step::Datapath>(core.probe);
      CHECK(static_cast<int>(dp.step) == after.step % 5 + 1);
      CHECK(std::vector{dp.pc, dp.ir, dp.pc_temp, dp.ra, dp.ry, run.registers()[31]} ==
            std::vector{after.pc, after.ir, after.pc_temp, after.ra, after.ry, after.r31});
      CHECK(!(core.data.read || core.data.write));
    }
    finish(run);
    CHECK(run.world.cycle == 20);
  }
}

TEST_CASE("on step, a division spends 35 cycles in T3") {
  CycleLog log;
  finished(setup_of("_start: div r2, sp, sp\nbreak\n"), &log, 39);
  std::string steps;
  for (const CycleView& view : log.cycles) {
    steps += std::to_string(static_cast<int>(std::get<step::Datapath>(view.rtl->probe).step));
  }
  CHECK(steps == "12" + std::string(35, '3') + "451");
}

}  // namespace n2sim::test
