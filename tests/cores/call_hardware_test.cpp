// The shadow stack and the return predictor, in lock step.
#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

constexpr Word kShadowDepth = 16384;

// Without the call checker, so that only the hardware can stop the program.
Setup guarded_setup(std::string source, CoreKind core, WaitStates waits = {}) {
  Setup setup = setup_of(std::move(source), core);
  setup.shadow_stack = true;
  setup.checks = false;
  setup.wait_states = waits;
  return setup;
}

std::string nesting(Word depth) {
  return fmt::format(R"(
_start: movi    r4, {}
        call    down
        break
down:   subi    r4, r4, 1
        beq     r4, zero, out
        subi    sp, sp, 4
        stw     ra, 0(sp)
deeper: call    down
        ldw     ra, 0(sp)
        addi    sp, sp, 4
out:    ret
)",
                     depth);
}

Cycle cycles_of(const std::string& source, bool predictor) {
  Setup setup = setup_of(source, CoreKind::f);
  setup.return_predictor = predictor;
  setup.checks = false;
  const Run run = finished(setup);
  INFO(describe(run));
  REQUIRE(run.world.verdict.status == Status::halted);
  return run.world.cycle;
}

TEST_CASE("the shadow stack stops a ret to another address before it jumps") {
  const CoreKind core = GENERATE(from_range(kCores));
  const WaitStates waits = GENERATE(from_range(kWaits));
  const char* target = GENERATE("elsewhere", "0x41414141");
  const Setup setup = guarded_setup(fmt::format(R"(
_start: call    victim
        break
victim: movia   ra, {}
leave:  ret
elsewhere:
        movi    r2, 1
        break
)",
                                                target),
                                    core, waits);
  CycleLog log;
  const Run run = finished(setup, &log);
  INFO(describe(run));
  CHECK(run.world.verdict.status == Status::fault);
  REQUIRE(run.world.verdict.findings.size() == 1);
  CHECK(run.world.verdict.findings[0].kind == "shadow-stack-fault");
  const Retirement last = log.retirements().back().record;
  CHECK(static_cast<int>(last.cause) == 24);
  CHECK(last.pc == address_of(setup, "leave"));
  CHECK(last.next_pc == 0x20);
  CHECK(run.registers()[2] == 0);
}

TEST_CASE("a refused ret leaves the shadow stack as it was, so a handler can mend and retry") {
  const CoreKind core = GENERATE(from_range(kCores));
  const Setup setup = guarded_setup(R"(
        .section .exceptions, "ax"
        rdctl   r5, exception
        rdctl   r6, badaddr
        mov     ra, r7
        subi    ea, ea, 4
        eret
        .text
_start: call    victim
        movi    r2, 1
        ret
victim: mov     r7, ra
        movi    ra, 0x100
        ret
)",
                                    core);
  const Run run = finished(setup, nullptr, 400);
  INFO(describe(run));
  CHECK(run.registers()[2] == 1);
  // The second refusal is that of the entry point's own ret, whose ra the call overwrote.
  CHECK(run.registers()[5] == (core == CoreKind::e ? 0U : 24U * 4));
  CHECK(run.registers()[6] == (core == CoreKind::e ? 0 : run.registers()[7]));
  CHECK(!run.world.verdict.divergence);
}

TEST_CASE("the shadow stack holds 16384 calls, and one more is a fault of its own") {
  const CoreKind core = GENERATE(from_range(kCores));
  const Run full = finished(guarded_setup(nesting(kShadowDepth), core));
  INFO(describe(full));
  CHECK(full.world.verdict.status == Status::halted);

  const Setup setup = guarded_setup(nesting(kShadowDepth + 1), core);
  const Run over = finished(setup);
  INFO(describe(over));
  REQUIRE(over.world.verdict.findings.size() == 1);
  CHECK(over.world.verdict.findings[0].kind == "shadow-stack-fault");
  CHECK(over.world.verdict.pc == address_of(setup, "deeper"));
  CHECK(static_cast<int>(over.world.last_exception.cause) == 25);
}

TEST_CASE("the shadow stack costs no cycles, and lets the entry point return") {
  const CoreKind core = GENERATE(from_range(kCores));
  // On f, the call and the ret behind the branch are fetched and then flushed.
  const std::string source = R"(
_start: mov     r16, ra
        beq     zero, zero, 1f
        call    leaf
1:      call    leaf
        mov     ra, r16
        ret
leaf:   beq     zero, zero, 2f
        ret
2:      ret
)";
  const Run guarded = finished(guarded_setup(source, core));
  INFO(describe(guarded));
  CHECK(guarded.world.verdict.ending == Ending::entry_returned);
  CHECK(guarded.world.cycle == finished(setup_of(source, core)).world.cycle);
}

TEST_CASE("a guessed ret takes 2 cycles rather than 3, for the innermost 8 calls") {
  // A single call site, so that a wrapped entry is right by luck for all but the outermost ret.
  for (const Word depth : {1U, 2U, 8U}) {
    CHECK(cycles_of(nesting(depth), false) - cycles_of(nesting(depth), true) == depth);
  }
  CHECK(cycles_of(nesting(20), false) - cycles_of(nesting(20), true) == 19);

  std::string chain = "_start: call level0\n break\n";
  for (int level = 0; level < 11; ++level) {
    chain += fmt::format("level{0}: mov r{1}, ra\n call level{2}\n mov ra, r{1}\n ret\n", level,
                         level + 2, level + 1);
  }
  chain += "level11: ret\n";
  CHECK(cycles_of(chain, false) - cycles_of(chain, true) == 8);
}

TEST_CASE("a wrong guess costs what ret costs without the predictor") {
  const std::string source = R"(
_start: call    skip
        movi    r2, 1
        break
skip:   addi    ra, ra, 4
        ret
)";
  CHECK(cycles_of(source, true) == cycles_of(source, false));
  Setup setup = setup_of(source, CoreKind::f);
  setup.return_predictor = true;
  setup.checks = false;
  CHECK(finished(setup).registers()[2] == 0);
}

}  // namespace
}  // namespace n2sim::test
