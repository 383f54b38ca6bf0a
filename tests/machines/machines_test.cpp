// n2sim-calls, as a user runs it.
#include "tests/machines/workshop.h"

namespace n2sim::test {
namespace {

using Catch::Contains;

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

TEST_CASE("A stack of the program's own overflows where its label is") {
  const Workshop shop;
  if (shop.lacks("riscv64-linux-gnu-as")) return;
  shop.assemble(target("riscv64"),
                "la sp,top; f: ENTER; call f; .bss; other: .space 64; stack: .space 256; top:");
  const Report report = shop.report();
  CHECK(report.kinds() == "stack-overflow");
  CHECK(report.json["calls"]["max_depth"] == 256 / 16);

  shop.assemble(target("riscv64"), "li t0,0x80000; mv sp,t0\nENTER");
  CHECK(shop.report().json["findings"][0]["line"] == 2);  // where there proves to be no memory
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
  if (shop.lacks_assemblers("clang-22 aarch64-linux-gnu-gcc")) return;
  for (const Target& machine : targets()) {
    for (const char* flags : {" -O0 -fPIC", " -O2 -fno-pic", " -Os -fPIC"}) {
      check_compiled(shop, machine, "clang-22 " + machine.clang_flags + flags);
      if (machine.name == "aarch64") check_compiled(shop, machine, machine.tools + "-gcc" + flags);
    }
  }
}

TEST_CASE("The host's GCC raises no finding on x86-64") {
  const Workshop shop;
  if (shop.lacks("gcc x86_64-linux-gnu-ld")) return;
  if (!shop.run("gcc -dumpmachine").out.starts_with("x86_64")) {
    std::cout << "SKIPPED: this needs an x86-64 host\n";
    return;
  }
  for (const std::string flags : {" -O0 -fPIC", " -O2 -fno-pic", " -Os -fPIC"}) {
    check_compiled(shop, target("x86-64"), "gcc" + flags);
  }
}

TEST_CASE("A source line that ends a section does not spread over the next file's code") {
  const Workshop shop;
  if (shop.lacks("x86_64-linux-gnu-as")) return;
  shop.assemble(target("x86-64"), "nop\nTRAP");
  // As GCC writes a function whose unlikely part ends in a call that does not return.
  shop.write("b.s", R"(.file 1 "b.c"
      .section .text.unlikely,"ax"; .loc 1 7; nop; .loc 1 8 view .Lview
      .section .text.startup,"ax"; .byte 0
      .text; .loc 1 9; nop
  )");
  for (const std::string version : {"4", "5"}) {
    shop.must("x86_64-linux-gnu-as b.s -o b.o --gdwarf-" + version);
    shop.link(target("x86-64"), "b.o");
    CHECK(shop.report().json["findings"][0]["line"] == 2);
  }
}

TEST_CASE("A static position-independent program runs, unless it needs relocation") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  const std::string pie = "-static -pie --no-dynamic-linker";
  for (const char* name : {"aarch64", "x86-64", "riscv64"}) {
    INFO(name);
    shop.assemble(target(name), "CALL f; EXIT; f: RET", pie);
    CHECK(shop.report().status == 0);
    shop.assemble(target(name), "CALL f; EXIT; f: nop\nLOAD_NULL\nRET", pie);
    const Report null = shop.report();
    REQUIRE(null.kinds() == "unmapped-access");
    CHECK(null.json["findings"][0]["line"] == 2);
    CHECK_THAT(null.err, Contains("in f at"));
    shop.assemble(target(name), "EXIT; .data; .quad start", pie);
    CHECK_THAT(shop.report().err, Contains("needs dynamic relocation"));
  }
}

TEST_CASE("A subroutine does not pass for the program where the linker found no entry symbol") {
  const Workshop shop;
  if (shop.lacks_assemblers()) return;
  for (const char* name : {"aarch64", "mips"}) {
    INFO(name);
    const auto linked = [&](const std::string& source, const std::string& flags = "") {
      shop.write("a.s", spelled(target(name), source));
      shop.must(target(name).tools + "-as a.s -o a.o && " + target(name).tools +
                "-ld a.o -o a.elf " + flags);
      return shop.report();
    };
    const Report local = linked("f: RET; _start: CALL f; EXIT");
    CHECK(local.status == 2);
    CHECK_THAT(local.err, Contains("first instruction, f, and not at _start"));
    const std::string source = ".global f, main; f: RET; main: CALL f; EXIT";
    CHECK_THAT(linked(source).err, Contains("warning: the program starts at its first"));
    CHECK(linked(source, "-e main").err.empty());
    CHECK(linked("main: CALL f; EXIT; f: RET").err.empty());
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
