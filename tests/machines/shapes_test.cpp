// What n2sim-calls makes of assembly with plain labels, where nothing marks a subroutine.
#include "tests/machines/workshop.h"

namespace n2sim::test {
namespace {

TEST_CASE("A jump to a plain label is a tail call only if it leaves its subroutine") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  struct Shape {
    std::string f;  // UNLESS is a conditional branch that is not taken
    int tail_calls;
    std::string kinds;
  };
  const std::vector<Shape> shapes{
      {"UNLESS b; GOTO done; b: nop; GOTO done; done: RET", 0},
      {"UNLESS one; GOTO other; one: GOTO done; other: nop; done: RET", 0},
      {"loop: UNLESS body; GOTO done; body: GOTO loop2; loop2: nop; GOTO loop; done: RET", 0},
      {"GOTO c1; GOTO c2; GOTO c3; c1: GOTO done; c2: GOTO done; c3: nop; done: RET", 0},
      {"ENTER; GOTO done; done: LEAVE; RET", 0},
      {"ENTER; GOTO loop; loop: CALL g; UNLESS loop; GOTO done; done: LEAVE; GOTO g", 1},
      {"GROW; ENTER; UNLESS b; GOTO done; b: RET; done: LEAVE; RET", 0, "stack-unbalanced"},
      {"UNLESS b; GOTO h; b: RET; h: RET", 1},
      {"ENTER; UNLESS b; LEAVE; GOTO h; b: LEAVE; GOTO h; h: nop; CLOBBER; RET", 1,
       "register-not-restored"},
      {"UNLESS b; ENTER; CALL g; LEAVE; GOTO done; b: GOTO done; done: RET", 0},
      {"ENTER; LEAVE; GOTO h; h: nop; UNLESS h; RET", 1},
      {"ENTER; GOTO h; h: nop; UNLESS h; RET", 1, "tail-call-frame-leak"},
      {"GOTO loop; loop: nop; UNLESS loop; RET", 0},
      {"GOTO h; h: ENTER; CALL g; LEAVE; GOTO i; i: RET", 2},
      {"ENTER; GOTO h; h: ENTER; CALL g; LEAVE; RET", 1, "tail-call-frame-leak"},
      {"ENTER; GOTO h; h: ENTER; GOTO done; done: LEAVE; RET", 1, "tail-call-frame-leak"}};
  for (const Target& machine : targets()) {
    for (const auto& [f, tail_calls, kinds] : shapes) {
      INFO(machine.name << ": " << f);
      shop.assemble(machine, "CALL g; CALL f; EXIT; g: RET; f: nop; " + f);
      const Report report = shop.report();
      CHECK(report.kinds() == kinds);
      CHECK(report.json["calls"]["tail_calls"] == tail_calls);
    }
  }
}

TEST_CASE("A tail call and its leak are seen in whatever order the subroutines are written") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  for (const char* name : {"aarch64", "x86-64", "riscv64", "mips"}) {
    for (const std::string teardown : {"LEAVE; ", ""}) {
      std::array<std::string, 3> parts{"A: ENTER; CALL B; LEAVE; RET; ",
                                       "B: ENTER; " + teardown + "GOTO C; ", "C: nop; RET; "};
      do {
        const std::string source = "CALL A; EXIT; " + parts[0] + parts[1] + parts[2];
        INFO(name << ": " << source);
        shop.assemble(target(name), source);
        const Report report = shop.report();
        CHECK(report.kinds() == (teardown.empty() ? "tail-call-frame-leak" : ""));
        CHECK(report.json["calls"]["tail_calls"] == 1);
      } while (std::ranges::next_permutation(parts).found);
    }
    for (const char* source : {"CALL A; EXIT; C: RET; B: GOTO C; A: GOTO B",
                               "CALL D; CALL A; EXIT; D: nop; C: RET; A: GOTO B; B: GOTO C"}) {
      INFO(name << ": " << source);
      shop.assemble(target(name), source);
      CHECK(shop.report().json["calls"]["tail_calls"] == 2);
    }
  }
}

TEST_CASE("A subroutine that begins with a loop keeps its own name") {
  const Workshop shop;
  if (shop.lacks("aarch64-linux-gnu-as")) return;
  shop.assemble(target("aarch64"), "bl length; EXIT; length: loop: cbnz x0,loop; ret");
  CHECK(shop.report("--calls a.elf").json["calls"]["tree"]["children"][0]["name"] == "length");
}

TEST_CASE("Habits of assembly programmers are told from mistakes") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  struct Case {
    std::string machine;
    std::string f;
    int calls;
    int tail_calls;
    std::string kinds;
  };
  const std::vector<Case> cases{
      {"aarch64", "mov x9,x30; bl 1f; 1: ret x9", 1, 0},
      {"aarch64", "mov x9,x30; adr x30,1f; b g; 1: br x9; g: ret", 2, 0},
      {"aarch64", "cbz x0,g; ret; .type g,%function; g: ret", 1, 1},
      {"aarch64", "ENTER; LEAVE; adr x1,g; br x1; g: nop; ret", 1, 1},
      {"aarch64", "b test; loop: ENTER; LEAVE; add x0,x0,1; test: cmp x0,3; b.ne loop; ret", 1, 0},
      {"aarch64", "loop: cbnz x0,done; add x0,x0,1; b loop; done: ret", 1, 0},
      {"aarch64", "cbnz x0,done; add x0,x0,1; b f; done: ret", 1, 1},
      {"aarch64", "add x0,x0,1; cmp x0,9; b.ne f; ret", 1, 0},
      {"aarch64", "b test; loop: nop; test: cbnz x0,loop; ret", 1, 0},
      {"aarch64", "ENTER; adr x30,1f; br x30; 1: LEAVE; ret", 1, 0},
      {"aarch64", "bl g; br x30; g: ret", 2, 0, "lost-return-address"},
      {"aarch64",
       "ENTER; mov x9,sp; adr x10,1f; bl g; brk 0; 1: LEAVE; ret; g: ENTER; bl h; brk 0; h: mov "
       "sp,x9; br x10",
       3, 0},
      {"aarch64", "stp x29,x30,[sp,-16]!; ldp x30,x29,[sp],16; ret", 1, 0, "lost-return-address"},
      {"aarch64", "str x30,[sp,-8]!; str x0,[sp,-8]!; brk 0", 1, 0, "misaligned-access"},
      {"aarch64", "sub sp,sp,8; sub sp,sp,8; str x0,[sp,8]; add sp,sp,16; ret", 1, 0},
      {"aarch64", "ldr x0,=0x123456789; b 1f; .ltorg; 1: ret", 1, 0},
      {"x86-64", "movaps %xmm0,-16(%rsp); ret", 1, 0, "misaligned-access"},
      {"x86-64", "movdqa %xmm0,-24(%rsp); movdqu %xmm0,-16(%rsp); ret", 1, 0},
      {"x86-64", "call g; g: ret", 2, 0},
      {"x86-64", "jmp g; .ascii \"Hi\"; g: nop; ret", 1, 1},
      {"x86-64", "call here; here: pop %rax; ret", 1, 0},
      {"x86-64", "call 1f; 1: pop %rax; ret", 1, 0},
      {"x86-64", "call 1f; .ascii \"text\"; 1: pop %rax; ret", 2, 0},
      {"x86-64", "push $1f; jmp g; 1: ret; g: ret", 2, 0},
      {"x86-64", "push $7; call g; ret; g: ret $8", 2, 0},
      {"x86-64", "mov %rbx,-8(%rsp); inc %ebx; mov -8(%rsp),%rbx; ret", 1, 0},
      {"x86-64",
       "mov %rbx,-8(%rsp); inc %ebx; mov -8(%rsp),%rbx; jmp g; g: push %rax; call h; pop %rax; "
       "ret; h: movq $5,8(%rsp); ret",
       2, 1},
      {"x86-64", "call g; ret; g: pop %rax; ret", 2, 0, "stack-unbalanced"},
      {"x86-64", "jmp g; g: push %rax; ret", 1, 1, "stack-unbalanced"},
      {"x86-64", "pop %rax; push $0; ret", 1, 0, "lost-return-address"},
      {"x86-64", "lea -16(%rsp),%rdi; mov $3,%ecx; rep stosq; ret", 1, 0,
       "return-address-overwritten"},
      {"x86-64", "vpxor %xmm0,%xmm1,%xmm2; ret", 1, 0, "unhandled-exception"},
      {"riscv64", "jal t0,g; LEAVE; ret; g: ENTER; jr t0", 1, 0},
      {"riscv32", "ENTER; c.jal g; la a0,g; c.jalr a0; LEAVE; c.j g; g: ret", 3, 1},
      {"mips", ".set noreorder; move $t0,$ra; bal 1f; nop; 1: jr $t0; nop", 1, 0},
      {"mips", ".set noreorder; move $t0,$ra; bltzal $0,f; nop; jr $t0; nop", 1, 0},
      {"mips", ".set noreorder; jr $ra; li $s0,1", 1, 0, "register-not-restored"},
      {"mips", ".set noreorder; jr $ra; lw $t0,1($sp)", 1, 0, "misaligned-access"},
      {"mips", "li $ra,0xdeadbeec; jr $ra", 1, 0, "lost-return-address"}};
  for (const Case& one : cases) {
    INFO(one.machine << ": " << one.f);
    shop.assemble(target(one.machine), "CALL f; EXIT; f: " + one.f);
    const Report report = shop.report();
    CHECK(report.kinds() == one.kinds);
    CHECK(report.json["calls"]["calls"] == one.calls);
    CHECK(report.json["calls"]["tail_calls"] == one.tail_calls);
  }
}

}  // namespace
}  // namespace n2sim::test
