// Each fault is found once, under the name of its root cause, with the guilty line among its notes.
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

using Catch::Matchers::Contains;

struct Fault {
  std::string_view kind;
  bool stops;
  const char* says;
  // The error is on the line marked ERROR, and a note is on the one marked CAUSE.
  const char* source;
};

const std::vector<Fault> kFaults{
    {"lost-return-address", true, "eret", R"(
      .section .exceptions, "ax"
         ret  # ERROR
      .text
      _start: trap  # CAUSE
         break)"},
    {"stack-unbalanced", false, "this left sp at", R"(
      _start: call f; break
      f: subi sp, sp, 8; stw ra, 4(sp); call leaf; ldw ra, 4(sp)
         movi sp, 8  # CAUSE
         ret  # ERROR)"},
    {"stack-unbalanced", false, "4 bytes higher", R"(
      _start: subi sp, sp, 16; call f; break
      f: subi sp, sp, 8; addi r8, sp, 12
         mov sp, r8  # CAUSE
         ret  # ERROR)"},
    {"lost-return-address", true, "f returns into itself", R"(
      _start: call f; break
      f: call g  # CAUSE
         call g
         ret  # ERROR
      g: subi sp, sp, 4; stw ra, 0(sp); call leaf; ldw ra, 0(sp); addi sp, sp, 4; ret)"},
    {"lost-return-address", true, "ra is saved here", R"(
      _start: call f; break
      f: subi sp, sp, 4; stw ra, 0(sp)
         call leaf  # CAUSE
         addi sp, sp, 4; ret  # ERROR)"},
    {"lost-return-address", true, "what ra held on entry is not on the stack", R"(
      _start: call f; break
      f: call leaf  # CAUSE
         subi sp, sp, 4; stw ra, 0(sp); call leaf; ldw ra, 0(sp); addi sp, sp, 4
         ret  # ERROR)"},
    {"lost-return-address", true, "the slot of r16", R"(
      _start: movi r16, 0x101; call f; break
      f: subi sp, sp, 8; stw ra, 4(sp); stw r16, 0(sp); call leaf; ldw r16, 4(sp)
         ldw ra, 0(sp)  # CAUSE
         addi sp, sp, 8; ret  # ERROR)"},
    {"lost-return-address", true, "no call is open", R"(
      _start: call f  # CAUSE
      f: ret  # ERROR)"},
    {"lost-return-address", true, "in place of", R"(
      _start: call f; break
      f: movia ra, 0x7f000000  # CAUSE
         ret  # ERROR)"},
    {"lost-return-address", true, "f returns to near", R"(
      _start: call f; break
      near: break
      f: movia ra, near  # CAUSE
         ret  # ERROR)"},
    {"lost-return-address", true, "main returns into itself", R"(
      _start: call main; break
      main: movia sp, 0x10000
         call leaf  # CAUSE
         ret  # ERROR)"},
    {"return-address-overwritten", true, "f returns to", R"(
      _start: call f; break
      f: subi sp, sp, 8
         stw ra, 4(sp)  # CAUSE
         movi r8, 0x41; stb r8, 5(sp)  # ERROR
         ldw ra, 4(sp); addi sp, sp, 8; ret)"},
    {"stack-unbalanced", false, "4 bytes lower", R"(
      _start: call f; call f; break
      f: subi sp, sp, 8
         addi sp, sp, 4  # CAUSE
         ret  # ERROR)"},
    {"stack-unbalanced", true, "as a result, f returns to", R"(
      _start: call f; break
      f: subi sp, sp, 4; stw ra, 0(sp); call g; ldw ra, 0(sp); addi sp, sp, 4; ret
      g: subi sp, sp, 4  # CAUSE
         ret  # ERROR)"},
    {"stack-unbalanced", true, "but ra was saved at", R"(
      _start: call f; break
      f: subi sp, sp, 4; stw ra, 0(sp); subi sp, sp, 4; stw r4, 0(sp); call leaf
         ldw ra, 0(sp)  # CAUSE
         addi sp, sp, 4; ret  # ERROR)"},
    {"register-not-restored", false, "g returns with r16 changed", R"(
      _start: call f; call f; break
      f: subi sp, sp, 8; stw ra, 4(sp); stw r16, 0(sp); call g
         ldw r16, 0(sp); ldw ra, 4(sp); addi sp, sp, 8; ret
      g: addi r16, r16, 1  # CAUSE
         ret  # ERROR)"},
    {"register-not-restored", false, "overwrote the saved r16", R"(
      _start: call f; break
      f: subi sp, sp, 4; stw r16, 0(sp); movi r16, 3
         stw r16, 0(sp)  # CAUSE
         ldw r16, 0(sp); addi sp, sp, 4; ret  # ERROR)"},
    {"tail-call-frame-leak", false, "8 bytes", R"(
      _start: call f; break
      f: subi sp, sp, 8
         jmpi leaf  # ERROR)"},
    {"tail-call-frame-leak", true, "has run into code", R"(
      _start: movi sp, 0x1000; call f; break
      f: subi sp, sp, 4; stw ra, 0(sp)  # CAUSE
         br f  # ERROR)"},
    {"caller-frame-overwritten", true, "more stack arguments than g received", R"(
      _start: call f; break
      f: subi sp, sp, 4; stw ra, 0(sp); call g; ldw ra, 0(sp); addi sp, sp, 4; ret
      g: stw r0, 0(sp)  # ERROR
         jmpi leaf  # CAUSE)"},
    {"caller-frame-overwritten", false, "the r16 that f saved", R"(
      _start: call f; break
      f: subi sp, sp, 8; stw ra, 4(sp)
         stw r16, 0(sp)  # CAUSE
         movi r16, 3; call g; ldw r16, 0(sp); ldw ra, 4(sp); addi sp, sp, 8; ret
      g: stw r16, 0(sp)  # ERROR
         ret)"},
    {"stack-overflow", true, "into data at value: 68 bytes at depth 17", R"(
      _start: movia sp, top; call f; break
      f: subi sp, sp, 4; stw ra, 0(sp)  # ERROR
         call f  # CAUSE
      .data; value: .word 1; stack: .skip 64; top:)"},
    {"stack-overflow", true, "off the end of RAM", R"(
      _start: movia sp, 0x08000100; call f; break
      f: subi sp, sp, 16; stw ra, 0(sp)  # ERROR
         call f  # CAUSE)"},
    {"stack-overflow", true, "off the end of RAM at 0xfffffff0: 272 bytes at depth 17", R"(
      .org 0x1000; _start: movi sp, 0x100; call f; break
      f: subi sp, sp, 16; stw ra, 0(sp)  # ERROR
         call f  # CAUSE)"},
    // 8 MiB is 131,072 frames of 64 bytes: twice as many as the monitor keeps.
    {"stack-overflow", true, "8388672 bytes at depth 131073", R"(
      _start: call f; break
      f: subi sp, sp, 64  # ERROR
         stw ra, 0(sp)
         call f  # CAUSE)"},
    {"handler-clobbered-register", false, "with r9 changed", R"(
      .section .exceptions, "ax"
         movia et, 0xff202000; stwio r0, 0(et); subi ea, ea, 4
         movi r9, 0  # CAUSE
         eret  # ERROR
      .text
      _start: movia r8, 0xff202000; movi r9, 300; stwio r9, 8(r8); stwio r0, 12(r8); movi r9, 5
         stwio r9, 4(r8); movi r9, 1; wrctl ienable, r9; wrctl status, r9
      1: bne r9, r0, 1b; break)"},
};

std::string text_of(const Finding& finding) {
  std::string text;
  for (const Diagnostic& message : finding.messages) text += render(message);
  return text;
}

TEST_CASE("a fault is named once, by its root cause") {
  for (const Fault& fault : kFaults) {
    for (const CoreKind core : kCores) {
      const std::string source = fault.source + std::string("\n.text\nleaf: ret\n");
      Setup setup = setup_of(source, core);
      setup.sides = Sides::model;
      const Run run = finished(setup);
      const Verdict& verdict = run.world.verdict;
      INFO(source << describe(run));
      REQUIRE(verdict.findings.size() == 1);
      const Finding& finding = verdict.findings.front();
      CHECK(finding.kind == fault.kind);
      CHECK(verdict.status == (fault.stops ? Status::fault : Status::halted));
      CHECK_THAT(finding.messages.front().source_line, Contains("# ERROR"));
      CHECK_THAT(text_of(finding), Contains(fault.says));
      CHECK(text_of(finding).contains("# CAUSE") == source.contains("# CAUSE"));
    }
  }
}

TEST_CASE("the shadow stack's own fault ends a run, and takes in the root cause") {
  for (const CoreKind core : kCores) {
    Setup setup = shared_setup("calls/overwritten_return.s", core);
    setup.shadow_stack = true;
    const Run run = finished(setup);
    REQUIRE(run.world.verdict.findings.size() == 1);
    CHECK(run.world.verdict.status == Status::fault);
    CHECK(run.world.verdict.findings[0].kind == "shadow-stack-fault");
    CHECK_THAT(text_of(run.world.verdict.findings[0]), Contains("stw     r9, 0(r8)"));

    setup.shadow_stack = setup.checks = false;
    CHECK(finished(setup).registers()[2] == 0xbad);
  }
}

TEST_CASE("a backtrace is folded, however deep") {
  const auto backtrace_of = [](const std::string& depth) {
    Setup setup = setup_of("_start: movia r4, " + depth + R"(; call f
        f: subi r4, r4, 1; beq r4, r0, 1f; call g
        1: trap
        g: call f)");
    setup.sides = Sides::model;
    return finished(setup).world.verdict.findings.at(0).backtrace;
  };
  const calls::Backtrace shallow = backtrace_of("100");
  CHECK(shallow.size() == 4);
  CHECK(shallow.at(2).times == 99);
  CHECK(shallow.at(2).period == 2);

  const calls::Backtrace deep = backtrace_of("200000");
  std::uint64_t frames = 0;
  for (const calls::BacktraceLine& line : deep) {
    frames += 1 + (line.times - 1) * line.period + line.left_out;
  }
  CHECK(deep.size() < 10);
  CHECK(frames == 400'000);  // _start, 200,000 of f and 199,999 of g
}

TEST_CASE("a recursion deeper than the monitor keeps comes back, and is checked again") {
  Setup setup = setup_of(R"(
      _start: movia r4, 150000; call outer; break
      outer: movi r17, 1; mov r8, ra; call f; mov ra, r8; ret
      f: subi sp, sp, 8; stw ra, 4(sp); stw r16, 0(sp); mov r16, r4; subi r4, r4, 1
         beq r4, r0, 1f; call f
      1: ldw r16, 0(sp); ldw ra, 4(sp); addi sp, sp, 8; ret)");
  setup.sides = Sides::model;
  const Run run = finished(setup);
  const calls::Counts& counts = run.world.calls.counts();
  CHECK(counts.max_depth == 150'001);
  CHECK(counts.returns == 150'001);
  CHECK(counts.max_stack_bytes == 1'200'000);
  REQUIRE(run.world.verdict.findings.size() == 1);
  CHECK_THAT(text_of(run.world.verdict.findings[0]), Contains("outer returns with r17"));
}

TEST_CASE("a copy of a run finds what the original does") {
  Run run(shared_setup("calls/overwritten_return.s", CoreKind::step));
  advance(run, 60);
  Run copy = run;
  finish(run);
  finish(copy);
  CHECK(text_of(copy.world.verdict.findings.at(0)) == text_of(run.world.verdict.findings.at(0)));
}

}  // namespace
}  // namespace n2sim::test
