// Programs that bend the rules on purpose, or by habit, and work. None may raise an alarm.
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test {
namespace {

struct Habit {
  const char* name;
  const char* source;  // ends at `done`, unless it is endless
  bool endless = false;
};

constexpr std::string_view kHabitMacros = R"(
.macro push r
  subi sp, sp, 4
  stw \r, 0(sp)
.endm
.macro pop r
  ldw \r, 0(sp)
  addi sp, sp, 4
.endm
.macro tick_every cycles
  movia r8, 0xff202000
  movi r9, \cycles
  stwio r9, 8(r8)
  stwio r0, 12(r8)
  movi r9, 7
  stwio r9, 4(r8)
  movi r9, 1
  wrctl ienable, r9
  wrctl status, r9
.endm
.macro acknowledge
  movia et, 0xff202000
  stwio r0, 0(et)
  subi ea, ea, 4
.endm
)";
constexpr std::string_view kHabitEnding = "\n.text\nleaf: ret\ndone: movi r2, 0x600d; break\n";

const std::vector<Habit> kHabits{
    {"pushing registers that were never set", R"(
      _start: movia sp, 0x7ffffc; push r16; push ra; call f; pop ra; pop r16; br done
      f: push r17; push r9; movi r17, 3; pop r9; pop r17; ret)"},
    {"variables in .text", R"(
      _start: call f; br done
      count: .word 0
      f: push ra; movi r8, 1; stw r8, count(r0); call leaf; pop ra; ret)"},
    {"a stack below the data", R"(
      _start: movi sp, 0x400; call f; br done
      f: push ra; stw r8, value(r0); call leaf; pop ra; ret
      .data; .org 0x1000; value: .word 1)"},
    {"a stack among the data, filled to the last word", R"(
      _start: movia sp, top; movi r4, 16; call f; br done
      f: push ra; subi r4, r4, 1; beq r4, r0, 1f; call f
      1: pop ra; ret
      .data; value: .word 1; stack: .skip 64; top: .word 2)"},
    {"a stack whose movia passes through the data", R"(
      _start: movia sp, 0x9000; call f; br done
      f: push ra; call leaf; pop ra; ret
      .data; .org 0xa000; .word 1)"},
    {"a stack pointer that points at the first free word", R"(
      _start: movia sp, 0x7ffffc; call f; br done
      f: stw ra, 0(sp); subi sp, sp, 4; call g; addi sp, sp, 4; ldw ra, 0(sp); ret
      g: stw ra, 0(sp); subi sp, sp, 4; call leaf; addi sp, sp, 4; ldw ra, 0(sp); ret)"},
    {"a push that stores first", R"(
      _start: call f; br done
      f: stw r16, -4(sp); movi r16, 1; ldw r16, -4(sp); mov r8, ra; call g; mov ra, r8; ret
      g: stw ra, -4(sp); subi sp, sp, 4; call leaf; addi sp, sp, 4; ldw ra, -4(sp); ret)"},
    {"a subroutine that sets up the stack", R"(
      _start: call init; call f; br done
      init: movia sp, 0x20000; ret
      f: push ra; call leaf; pop ra; ret)"},
    {"a reset stub", R"(
      .section .reset, "ax"; movia r2, main; jmp r2
      .text; _start: movia r2, main; jmp r2
      main: call leaf; br done)"},
    {"several rets and a shared tail", R"(
      _start: movi r4, 0; call f; movi r4, 1; call f; call g; call tail_too; br done
      f: beq r4, r0, 1f; push ra; call leaf; br tail
      1: ret
      g: push ra; call leaf; jmpi tail
      tail_too: push ra; br tail
      .type tail, @function
      tail: pop ra; ret)"},
    {"ra at a fixed address, and in another register", R"(
      _start: call f; br done
      f: stw ra, kept(r0); call g; call h; ldw ra, kept(r0); ret
      g: mov r8, ra; call leaf; mov ra, r8; ret
      h: mov r8, ra; call leaf; jmp r8
      kept: .word 0)"},
    {"ra as a scratch register", R"(
      _start: call f; br done
      f: push ra; movi ra, 3
      1: subi ra, ra, 1; bne ra, r0, 1b; pop ra; ret)"},
    {"a push and a pop round each call", R"(
      _start: call f; br done
      f: push ra; call leaf; pop ra; push r8; pop r8; push ra; call leaf; pop ra; ret)"},
    {"a result returned in the slot of an argument", R"(
      _start: movi r16, 7; call f; br done
      f: push ra; push r16; call g; pop r2; pop ra; ret
      g: movi r8, 9; stw r8, 0(sp); ret)"},
    {"data after a call", R"(
      _start: call f; .word 5; br done
      f: ldw r2, 0(ra); addi ra, ra, 4; ret)"},
    {"a call made by hand", R"(
      _start: call f; br done
      f: push ra; movia ra, 1f; br leaf
      1: nextpc ra; addi ra, ra, 8; jmpi leaf; pop ra; ret)"},
    {"a call made by hand that comes back elsewhere", R"(
      _start: call f; br done
      f: push ra; movia ra, 1f; jmpi leaf; call leaf
      1: pop ra; ret)"},
    {"a jump table in a recursion", R"(
      _start: movi r4, 3; call f; br done
      f: push ra; movia r8, 2f; bne r4, r0, 1f; jmp r8
      1: subi r4, r4, 1; call f
      2: pop ra; ret)"},
    {"call main that never returns", R"(
      _start: call main
      main: movia sp, 0x20000; movi r16, 1; push r16; call leaf; br done)"},
    {"call as a jump, in a subroutine that returns", R"(
      _start: call f; br done
      f: push ra; movi r8, 3
      again: subi r8, r8, 1; beq r8, r0, 1f; call again
      1: pop ra; ret)"},
    {"a branch from a subroutine into its caller", R"(
      _start: call f; br done
      f: push ra; call g; nop
      out: pop ra; ret
      g: br out)"},
    {"longjmp", R"(
      _start: call f; br done
      f: push ra; push r16; call setjmp; bne r2, r0, 1f; call g
      1: call leaf; pop r16; pop ra; ret
      g: push ra; push r16; movi r16, 5; call longjmp
      setjmp: stw ra, env(r0); stw sp, env+4(r0); stw r16, env+8(r0); movi r2, 0; ret
      longjmp: ldw ra, env(r0); ldw sp, env+4(r0); ldw r16, env+8(r0); movi r2, 1; ret
      env: .skip 12)"},
    {"a non-local goto to just after the call", R"(
      _start: call f; br done
      f: push ra; push r16; stw sp, env(r0); call g
      back: pop r16; pop ra; ret
      g: push r16; movi r16, 5; movia r8, back; ldw sp, env(r0); jmp r8
      env: .word 0)"},
    {"alloca", R"(
      _start: movi r4, 24; call f; br done
      f: push ra; push fp; mov fp, sp; mov r8, sp; sub sp, sp, r4; stw r0, 0(sp); call leaf
      mov sp, r8; sub sp, sp, r4; mov sp, fp; pop fp; pop ra; ret)"},
    {"coroutines that run the same code", R"(
      _start: movia r8, 0x8000 - 8; movia r9, task; stw r9, 4(r8); stw r8, other(r0); call task
      task: movi r16, 4
      1: call work; subi r16, r16, 1; bne r16, r0, 1b; br done
      work: push ra; call yield; pop ra; ret
      yield: push ra; push r16; ldw r8, other(r0); stw sp, other(r0); mov sp, r8
      pop r16; pop ra; ret
      other: .word 0)"},
    {"a trap that returns a result", R"(
      .section .exceptions, "ax"; movi r2, 1; addi r20, r20, 1; eret
      .text; _start: call f; br done
      f: push ra; trap; call leaf; pop ra; ret)"},
    {"tasks that a timer switches", R"(
      .section .exceptions, "ax"
      acknowledge; push ea; push ra; push r16
      ldw et, other(r0); stw sp, other(r0); mov sp, et
      pop r16; pop ra; pop ea; eret
      .text; _start: movia r8, 0x8000 - 12; movia r9, task; stw r9, 8(r8); stw r8, other(r0)
      tick_every 331
      task: movi r16, 200
      1: call work; subi r16, r16, 1; bne r16, r0, 1b; br done
      work: push ra; push r16; movi r16, -1; call leaf; pop r16; pop ra; ret
      other: .word 0)"},
    {"a handler that saves nothing, over an idle loop", R"(
      .section .exceptions, "ax"; acknowledge; movi r8, 5; addi r16, r16, 1; call leaf
      beq r16, r8, done; eret
      .text; _start: tick_every 300
      1: br 1b)"},
    {"the cycle limit inside a call", R"(
      _start: call f
      f: push ra; push r16
      1: addi r16, r16, 1; br 1b)",
     true},
    {"a branch back to the main loop", R"(
      _start: addi r16, r16, 1; call f
      f: push ra; call leaf; addi sp, sp, 4; br _start)",
     true},
    {"a restart that resets the stack", R"(
      _start: movia sp, 0x20000; push r16; addi r16, r16, 1; call f
      f: push ra; push r16; call g
      g: br _start)",
     true},
    {"call as a jump", "_start: addi r16, r16, 1; call _start", true},
};

TEST_CASE("habits that work raise no alarm") {
  for (const Habit& habit : kHabits) {
    for (const CoreKind core : kCores) {
      Setup setup =
          setup_of(std::string(kHabitMacros).append(habit.source).append(kHabitEnding), core);
      setup.sides = Sides::model;
      const Run run = finished(setup, nullptr, 4'000'000);
      INFO(habit.name << "\n" << describe(run));
      CHECK(run.world.verdict.findings.empty());
      CHECK((habit.endless ? run.world.verdict.status == Status::limit : passed(run)));
    }
  }
}

TEST_CASE("a fault is still found in a call made after a longjmp") {
  const Run run = finished(setup_of(R"(
      _start: movia r8, 1f; mov r9, sp; call away; nop
      1: call f; break
      away: mov sp, r9; mov ra, r8; ret
      f: movi r16, 1; ret)"));
  REQUIRE(run.world.verdict.findings.size() == 1);
  CHECK(run.world.verdict.findings[0].kind == "register-not-restored");
}

}  // namespace
}  // namespace n2sim::test
