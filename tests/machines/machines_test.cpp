// n2sim-calls, as a user runs it.
#include "tests/machines/workshop.h"

namespace n2sim::test {
namespace {

using Catch::Contains;

const Target& target(std::string_view name) {
  return *std::ranges::find(targets(), name, &Target::name);
}

TEST_CASE("On AArch64 a tail call returns straight to the caller's caller") {
  const Workshop shop;
  if (shop.lacks("aarch64-linux-gnu-as")) return;
  shop.build_example("aarch64/frame_record.s");
  const Report report = shop.report("--calls a.elf");
  CHECK(report.status == 0);
  const auto& calls = report.json["calls"];
  CHECK(calls["calls"] == 3);
  CHECK(calls["returns"] == 3);
  const auto& a = calls["tree"]["children"][0];
  CHECK(a["name"] == "A");
  CHECK(a["children"][1]["name"] == "C");
  CHECK(a["children"][1]["tail_called_by"] == "B");
  // A copies sp to x9 before its call, and to x10 after it.
  CHECK(report.json["registers"][9] != 0);
  CHECK(report.json["registers"][9] == report.json["registers"][10]);

  shop.build_example("aarch64/missing_teardown.s");
  const Report leak = shop.report();
  CHECK(leak.status == 3);
  CHECK(leak.kinds() == "tail-call-frame-leak");
  CHECK(leak.json["findings"][0]["line"] == 19);
  CHECK_THAT(shop.report("--calls a.elf").err,
             Contains("2            2      C (tail call from B)"));

  shop.build_example("aarch64/stack_argument.s");
  const Report overwritten = shop.report();
  CHECK(overwritten.status == 3);
  CHECK(overwritten.kinds() == "caller-frame-overwritten");
  CHECK(overwritten.json["findings"][0]["line"] == 17);
  CHECK_THAT(overwritten.err, Contains("a tail call cannot pass more stack arguments than B"));

  shop.build_example("aarch64/stack_argument_call.s");
  CHECK(shop.report().status == 0);
}

TEST_CASE("GCC makes a tail call on AArch64 only if the stack arguments fit") {
  const Workshop shop;
  if (shop.lacks("aarch64-linux-gnu-gcc")) return;
  shop.build_example("aarch64/arguments.c");
  const Report report = shop.report("--calls a.elf");
  CHECK(report.status == 0);
  CHECK(report.json["calls"]["tail_calls"] == 1);
  const auto& called = report.json["calls"]["tree"]["children"];
  REQUIRE(called.size() == 3);
  CHECK(called[1]["name"] == "sum");
  CHECK(called[1]["tail_called_by"] == "fits");
  CHECK(called[2]["name"] == "does_not_fit");
  CHECK(called[2]["children"][0]["name"] == "sum");
  CHECK(called[2]["children"][0]["tail_called_by"].is_null());
}

TEST_CASE("A leaf call touches memory only where a call pushes") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  for (const std::string machine : {"aarch64", "riscv", "mips", "x86-64"}) {
    INFO(machine);
    shop.build_example(machine + "/leaf.s");
    const Report report = shop.report();
    const int each_way = machine == "x86-64" ? 1 : 0;
    CHECK(report.status == 0);
    CHECK(report.json["instructions"] == 8);
    CHECK(report.json["loads"] == each_way);
    CHECK(report.json["stores"] == each_way);
    CHECK(report.json["cycles"].is_null());
  }
}

TEST_CASE("The table of machines in the manual is what the examples give") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  const Outcome table =
      shop.run("'" N2SIM_SOURCE_DIR "/examples/machines/compare' '" N2SIM_COMMAND_PATH "'");
  REQUIRE(table.status == 0);
  CHECK(table.out ==
        shop.run("sed -n '/^| Pattern/,/^$/{/./p}' '" N2SIM_SOURCE_DIR "/docs/machines.md'").out);
}

TEST_CASE("Each kind of mistake is found on each machine, on its own line") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  struct Mistake {
    std::string kind;
    std::string b;  // its second line is the one to blame
  };
  const std::vector<Mistake> mistakes{
      {"", "ENTER; CLOBBER; CALL C; LEAVE; JUMP C"},
      {"lost-return-address", "CALL C\nRET"},
      {"return-address-overwritten", "ENTER\nSMASH\nLEAVE; RET"},
      {"return-address-overwritten", "ENTER; LEAVE; JUMP D; D: GROW; ENTER\nSMASH\nLEAVE; RET"},
      {"caller-frame-overwritten", "nop\nTRESPASS\nnop; RET"},
      {"stack-unbalanced", "GROW\nRET"},
      {"register-not-restored", "CLOBBER\nRET"},
      {"tail-call-frame-leak", "ENTER\nJUMP C"},
      {"stack-overflow", "nop\nENTER\nCALL B"},
      {"unmapped-access", "nop\nLOAD_NULL\nRET"},
      {"executed-data", "nop\nJUMP D\n.data; D: .long 0; .text"},
      {"unhandled-exception", "nop\nTRAP"}};
  for (const Target& machine : targets()) {
    for (const auto& [kind, b] : mistakes) {
      // There, only the call saves a return address, and no other call overwrites it.
      if (machine.name == "x86-64" && (kind == "lost-return-address" || b.contains("D: GROW")))
        continue;
      INFO(machine.name << ": " << b);
      shop.assemble(machine, "CALL A; EXIT; A: ENTER; CALL B; LEAVE; RET; C: RET; B: " + b);
      const Report report = shop.report("--stack-size 4104 a.elf");
      INFO(report.err);
      REQUIRE(report.kinds() == kind);
      CHECK(report.status == (kind.empty() ? 0 : 3));
      if (kind.empty()) continue;
      CHECK(report.json["findings"][0]["line"] == 2);
    }
  }
}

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

TEST_CASE("A program that forgets to exit is stopped where it runs on") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  for (const char* name : {"aarch64", "riscv64", "riscv32", "mips"}) {
    INFO(name);
    shop.assemble(target(name), "CALL f; f: RET");
    CHECK(shop.report("--max-instructions 100 a.elf").kinds() == "lost-return-address");
  }
  for (const char* name : {"aarch64", "riscv64"}) {
    INFO(name);
    shop.assemble(target(name), "nop\nCALL f\ntext: .ascii \"hello world!\"\nf: RET");
    const Report report = shop.report();
    REQUIRE(report.kinds() == "executed-data");
    CHECK(report.json["findings"][0]["line"] == 2);
  }
}

TEST_CASE("The system call of x86-64 overwrites rcx and r11") {
  const Workshop shop;
  if (shop.lacks("x86_64-linux-gnu-as")) return;
  shop.assemble(target("x86-64"),
                "movabs $0x100000001,%rax; stc; syscall; 1: mov %rcx,%r8; mov %r11,%r9; "
                "lea 1b(%rip),%r10; EXIT");
  const Report report = shop.report();
  CHECK(report.status == 0);
  CHECK(report.json["registers"][8] == report.json["registers"][10]);
  CHECK(report.json["registers"][9].get<int>() % 2 == 1);  // the carry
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

TEST_CASE("A stack of the program's own overflows where its label is") {
  const Workshop shop;
  if (shop.lacks("riscv64-linux-gnu-as")) return;
  shop.assemble(target("riscv64"),
                "la sp,top; f: ENTER; call f; .bss; other: .space 64; stack: .space 256; top:");
  const Report report = shop.report();
  CHECK(report.kinds() == "stack-overflow");
  CHECK(report.json["calls"]["max_depth"] == 256 / 16);
}

// What idioms.c prints on an x86-64 processor, and under QEMU for the other machines.
constexpr std::string_view kIdiomsOutput = "1b0e1a1c\n";

void check_compiled(const Workshop& shop, const Target& machine, const std::string& compiler) {
  INFO(compiler);
  const auto compile = [&](const std::string& fault) {
    shop.must(compiler + " -ffreestanding -fno-stack-protector -c -o a.o -DFAULT=" + fault +
              " '" N2SIM_SOURCE_DIR "/tests/machines/idioms.c'");
    shop.link(machine);
  };
  compile("0");
  const Report report = shop.report();
  INFO(report.err);
  CHECK(report.status == 0);
  CHECK(report.json["output"] == kIdiomsOutput);
  CHECK(report.json["calls"]["max_stack_bytes"] > 80000);
  shop.link(machine, "--strip-all");
  const Report stripped = shop.report();
  CHECK(stripped.status == 0);
  CHECK(stripped.json["calls"]["calls"] == report.json["calls"]["calls"]);
  if (!compiler.ends_with("-O2 -fno-pic")) return;
  compile("1");
  CHECK_THAT(shop.report().kinds(), Contains("-overwritten"));
  compile("2");
  CHECK(shop.report("--stack-size 100000 a.elf").kinds() == "stack-overflow");
}

TEST_CASE("Compiled code raises no finding on any machine, with or without symbols") {
  const Workshop shop;
  if (shop.lacks_assemblers("clang aarch64-linux-gnu-gcc x86_64-linux-gnu-gcc")) return;
  for (const Target& machine : targets()) {
    for (const char* flags : {" -O0 -fPIC", " -O2 -fno-pic", " -Os -fPIC"}) {
      check_compiled(shop, machine, "clang " + machine.clang_flags + flags);
      if (machine.linker_flags.empty())
        check_compiled(shop, machine, machine.tools + "-gcc" + flags);
    }
  }
}

TEST_CASE("A program that cannot be run gets a clear message") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  const auto refusal = [&](const std::string& arguments) {
    const Report report = shop.report(arguments);
    CHECK(report.status == 2);
    CHECK(report.json["status"] == "error");
    return report.err;
  };
  const Target& x86 = target("x86-64");
  shop.assemble(x86, "EXIT", "-pie --dynamic-linker /lib/ld.so");
  CHECK_THAT(refusal("a.elf"), Contains("a.elf: error: this program is dynamically linked"));
  shop.link(x86, "-shared");
  CHECK_THAT(refusal("a.elf"), Contains("shared library"));
  shop.link(x86, "-Ttext=0x100000000");
  CHECK_THAT(refusal("a.elf"), Contains("within the first 4 GiB"));
  shop.link(x86);
  CHECK_THAT(refusal("a.o"), Contains("object file"));
  CHECK_THAT(refusal("a.s"), Contains("not an ELF file"));
  CHECK_THAT(refusal("absent.elf"), Contains("absent.elf"));
  CHECK_THAT(refusal("a.elf --result-registers r2"), Contains("'r2' is not one of rax"));
  CHECK_THAT(refusal("a.elf --stack-size 9999999999"), Contains("--stack-size"));
  CHECK_THAT(refusal("a.elf --calls=a.elf"), Contains("this is an input"));
  shop.must("head -c 200 a.elf > cut.elf; x86_64-linux-gnu-as --32 /dev/null -o 32.o");
  CHECK_THAT(refusal("cut.elf"), Contains("truncated"));
  CHECK_THAT(refusal("32.o"), Contains("32-bit x86 is not supported"));
  CHECK_THAT(refusal("'" N2SIM_SOURCE_DIR "/tests/formats/samples/sample.elf'"),
             Contains("Nios II program: use n2sim"));

  shop.assemble(x86, "mov $2,%eax; syscall");
  const Report open = shop.report();
  CHECK(open.status == 3);
  CHECK_THAT(open.err, Contains("system call 2 is not supported"));
  shop.assemble(x86, "popcnt %eax,%eax");
  CHECK_THAT(shop.report().err, Contains("cannot run AVX or popcnt"));
}

TEST_CASE("An endless program is stopped, by a limit or by Ctrl-C") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  for (const Target& machine : targets()) {
    INFO(machine.name);
    shop.assemble(machine, "CALL f; JUMP start; f: RET");
    const Report report = shop.report("--max-instructions 1001 a.elf");
    CHECK(report.status == 4);
    CHECK(report.json["instructions"] == 1001);
    CHECK_THAT(report.err, Contains("raise the limit with --max-instructions"));
  }
  shop.assemble(target("aarch64"), "b start");
  CHECK(shop.report().status == 4);
  CHECK_THAT(shop.report().err, Contains("this branches to itself"));

  shop.assemble(target("aarch64"),
                "mov x0,1; adr x1,start; mov x2,1; mov x8,64; svc 0; 1: nop; b 1b");
  CHECK(shop.run("n2sim-calls a.elf --max-instructions 0 --json r.json >out & "
                 "until [ -s out ]; do sleep 0.01; done; kill -INT $!; wait $!")
            .status == 130);
  CHECK(nlohmann::json::parse(shop.read("r.json"))["status"] == "interrupted");
}

TEST_CASE("The report of another machine has the keys and the statuses of n2sim") {
  const Workshop shop;
  if (shop.lacks("aarch64-linux-gnu-as")) return;
  shop.assemble(target("aarch64"), "bl f; mov x0,7; mov x8,93; svc 0; f: CLOBBER; ret");
  const Report ours = shop.report();
  shop.write("n.s", "_start: call f\nbreak\nf: movi r16, 1\nret\n");
  const auto theirs = nlohmann::json::parse(shop.run("n2sim run n.s --json -").out);
  const auto paths = theirs.flatten();
  for (const auto& [path, value] : paths.items()) {
    if (path.starts_with("/board/")) continue;
    INFO(path);
    CHECK(ours.json.contains(nlohmann::json::json_pointer(path)));
  }
  CHECK(ours.json["exit_code"] == 7);
  for (const std::string option : {"--no-checks", "--convention none", "--result-registers x19",
                                   "--no-check register-not-restored"}) {
    const Report unchecked = shop.report("a.elf " + option);
    CHECK(unchecked.kinds().empty());
    CHECK(unchecked.status == 3);
  }
}

}  // namespace
}  // namespace n2sim::test
