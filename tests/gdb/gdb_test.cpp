// `n2sim gdb`, through its protocol. Expected values come from the programs' own arithmetic and
// from plain runs.
#include <random>
#include <regex>

#include "tests/gdb/client.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test::debugging {
namespace {

using Catch::Contains;

constexpr unsigned kSp = 27;
constexpr unsigned kRa = 31;
constexpr unsigned kStatus = 33;
constexpr unsigned kIenable = 36;
constexpr std::uint32_t kTotal = 0x100;

// Adds 1 to 5 into `total`, by a call each.
constexpr std::string_view kSum = R"(
_start: movi r16, 1          # 0x00
        movi r17, 6          # 0x04
next:   mov r4, r16          # 0x08
        call add_up          # 0x0c
        addi r16, r16, 1     # 0x10
        bne r16, r17, next   # 0x14
        break                # 0x18
add_up: ldw r2, 0x100(r0)    # 0x1c
        add r2, r2, r4       # 0x20
        stw r2, 0x100(r0)    # 0x24
        ret                  # 0x28
        .org 0x100
total:  .word 0
)";

constexpr std::string_view kCounter = R"(
_start: addi r2, r2, 1
        stw r2, 0x100(r0)
        br _start
)";

struct Folder : Shell {
  explicit Folder(std::string_view source) { write("p.s", source); }
};

class Gdb : public Folder, public GdbClient {
 public:
  Gdb(std::string_view source, const std::string& arguments, const char* program = "n2sim")
      : Folder(source),
        GdbClient(path(), fmt::format("env PATH='{}' {} gdb {} 2>errors", N2SIM_COMMAND_PATH,
                                      program, arguments)) {}

  std::string state() { return ask("g") + ask("m100,4") + monitor("cycles"); }
};

std::string any_machine() {
  const std::string core = GENERATE("step", "e", "f");
  const std::string rest = GENERATE("", " --cosim --wait-states random");
  return "p.s --core " + core + rest;
}

// The options of a plain run of the same machine.
std::string plain(const std::string& machine) {
  return "n2sim run " + std::regex_replace(machine, std::regex(" --cosim"), "");
}

std::uint64_t cycles_of(const Shell& shell, const std::string& machine) {
  const std::string report = shell.run(plain(machine) + " --json -").out;
  return std::stoull(report.substr(report.find("\"cycles\":") + 9));
}

TEST_CASE("GDB steps through what a plain run retires, and back through the same states") {
  const std::string machine = any_machine();
  CAPTURE(machine);
  Gdb gdb(kSum, machine);
  std::istringstream trace(gdb.run(plain(machine) + " -q --trace").out);
  std::vector<std::string> states;
  for (std::string line; std::getline(trace, line) && !line.contains("break");) {
    std::uint64_t cycle = 0;
    std::uint32_t pc = 0;
    std::istringstream(line) >> cycle >> std::hex >> pc;
    REQUIRE(gdb.pc() == pc);
    states.push_back(gdb.state());
    REQUIRE(gdb.ask("s") == "T05");
    REQUIRE(gdb.cycle() == cycle);
  }
  REQUIRE(states.size() == 2 + 5 * 8);
  CHECK(gdb.word(kTotal) == 15);
  for (; !states.empty(); states.pop_back()) {
    REQUIRE(gdb.ask("bs") == "T05");
    REQUIRE(gdb.state() == states.back());
  }
  CHECK(gdb.ask("bs") == "T05replaylog:begin;");
}

TEST_CASE("GDB's breakpoints stop both ways, and cost the program no cycle") {
  const std::string machine = any_machine();
  CAPTURE(machine);
  Gdb gdb(kSum, machine);
  REQUIRE(gdb.ask("Z0,24,4") == "OK");
  for (const unsigned total : {0, 1, 3, 6, 10}) {
    REQUIRE(gdb.ask("vCont;c:-1") == "T05");
    CHECK(gdb.pc() == 0x24);
    CHECK(gdb.word(kTotal) == total);  // the store has not begun
  }
  CHECK_THAT(gdb.monitor("stack"), Contains("add_up") && Contains("p.s:5"));
  for (const unsigned total : {6, 3, 1, 0}) {
    REQUIRE(gdb.ask("bc") == "T05");
    CHECK(gdb.word(kTotal) == total);
  }
  CHECK(gdb.ask("bc") == "T05replaylog:begin;");
  REQUIRE(gdb.ask("z0,24,4") == "OK");
  REQUIRE(gdb.ask("c") == "T05");
  CHECK_THAT(gdb.output, Contains(fmt::format("after {} cycles", cycles_of(gdb, machine))));
  CHECK(gdb.pc() == 0x18);
  CHECK(gdb.ask("c") == "W00");
  CHECK(gdb.leave() == 0);
}

TEST_CASE("GDB's watchpoints stop after the access, or before it when going back") {
  const std::string machine = any_machine();
  CAPTURE(machine);
  Gdb gdb(kSum, machine);
  const auto expect = [&](const char* how, const char* stop, std::uint32_t pc, unsigned total) {
    CHECK(gdb.ask(how) == stop);
    CHECK(gdb.pc() == pc);
    CHECK(gdb.word(kTotal) == total);
  };
  gdb.ask("Z4,104,4");  // the next word, which nothing touches
  gdb.ask("Z2,100,4");
  expect("c", "T05watch:100;", 0x28, 1);
  expect("c", "T05watch:100;", 0x28, 3);
  expect("bs", "T05watch:100;", 0x24, 1);
  expect("bc", "T05watch:100;", 0x24, 0);
  expect("s", "T05watch:100;", 0x28, 1);
  gdb.ask("z2,100,4");
  gdb.ask("Z3,102,1");
  expect("c", "T05rwatch:102;", 0x20, 1);
  expect("c", "T05rwatch:102;", 0x20, 3);
  gdb.ask("z3,102,1");
  gdb.ask("Z4,100,4");
  expect("c", "T05awatch:100;", 0x28, 6);
  expect("c", "T05awatch:100;", 0x20, 6);
}

TEST_CASE("GDB's writes reach instructions in the pipeline, and every replay") {
  const std::string machine = any_machine();
  CAPTURE(machine);
  Gdb gdb(kSum, machine);
  const auto go_to = [&](std::uint32_t pc) {
    gdb.ask(fmt::format("Z0,{:x},4", pc));
    REQUIRE(gdb.ask("c") == "T05");
    gdb.ask(fmt::format("z0,{:x},4", pc));
  };
  go_to(0x20);
  REQUIRE(gdb.set_reg(4, 100) == "OK");  // in place of 1
  go_to(0x1c);
  REQUIRE(gdb.set_word(kTotal, 1000 + gdb.word(kTotal)) == "OK");
  go_to(0x28);
  REQUIRE(gdb.set_reg(kIenable, 0x55) == "OK");
  REQUIRE(gdb.set_reg(kStatus, 1) == "OK");
  go_to(0x14);
  // Last, since the write of a register would also empty the pipeline.
  REQUIRE(gdb.set_word(0x14, 0x0001883a) == "OK");  // a nop ends the loop after the 2
  REQUIRE(gdb.ask("c") == "T05");
  CHECK(gdb.word(kTotal) == 1102);
  CHECK(gdb.reg(kIenable) == 0x55);
  CHECK(gdb.reg(kStatus) == 1);

  const std::string end = gdb.state();
  CHECK_THAT(gdb.monitor("wave 1000 all.vcd"), Contains("cycles 0 to"));
  CHECK_THAT(gdb.read("all.vcd"), Contains(fmt::format("{:b} ", 1102)));
  CHECK(gdb.ask("bc") == "T05replaylog:begin;");
  CHECK(gdb.word(0x14) != 0x0001883a);
  REQUIRE(gdb.ask("c") == "T05");
  CHECK(gdb.state() == end);

  // A write in the past takes the place of all later ones.
  gdb.ask("bc");
  REQUIRE(gdb.set_reg(16, 4) == "OK");
  REQUIRE(gdb.set_reg(Gdb::kPc, 4) == "OK");
  REQUIRE(gdb.ask("c") == "T05");
  CHECK(gdb.word(kTotal) == 4 + 5);
  CHECK(gdb.set_reg(Gdb::kPc, 6) == "E01");
  CHECK(gdb.leave() == 0);
}

TEST_CASE("Self-checking programs pass with a write from GDB before every instruction") {
  const std::string name = GENERATE("recursion", "traps", "control_registers", "loads_stores");
  const std::string core = GENERATE("step", "f --return-predictor --wait-states random");
  const std::string machine = fmt::format(
      N2SIM_SOURCE_DIR "/testbench/programs/{}.s --cosim --shadow-stack --core {}", name, core);
  CAPTURE(machine);
  Gdb touched("", machine);
  Gdb untouched("", machine);
  constexpr std::size_t kWritable = std::size_t{8} * (kIenable + 1);  // digits
  for (unsigned steps = 0; touched.output.empty() && steps < 150; ++steps) {
    const std::uint32_t at = touched.reg(1);
    REQUIRE(touched.set_reg(1, ~at) == "OK");
    REQUIRE(touched.set_reg(1, at) == "OK");
    REQUIRE(touched.ask("g").substr(0, kWritable) == untouched.ask("g").substr(0, kWritable));
    REQUIRE(touched.ask("s") == untouched.ask("s"));
  }
  std::string stop;
  while ((stop = touched.ask("c")) == "T05") continue;
  CHECK(stop == "W00");
  CHECK(touched.leave() == 0);
}

TEST_CASE("GDB goes back a long way, past many snapshots and a write") {
  Gdb gdb(kCounter, "p.s --max-cycles 45000000");
  constexpr std::uint32_t kRounds = 3'000'000;  // of 15 cycles
  REQUIRE(gdb.ask("c") == "T18");
  CHECK(gdb.reg(2) == kRounds);
  gdb.set_reg(2, 7);
  REQUIRE(gdb.ask("c") == "T18");
  gdb.ask("Z2,100,4");
  REQUIRE(gdb.ask("bc") == "T05watch:100;");
  CHECK(gdb.word(kTotal) == 7 + kRounds - 1);
  gdb.ask("z2,100,4");
  REQUIRE(gdb.ask("bc") == "T05replaylog:begin;");
  gdb.ask("c");
  gdb.ask("c");
  CHECK(gdb.word(kTotal) == 7 + kRounds);
}

TEST_CASE("GDB stops before a fault with its message, and may mend it") {
  const std::string core = GENERATE("step", "f --cosim");
  Gdb gdb(R"(
_start: call outer
        movia r8, 0x70000000
        ldw r2, (r8)
        break
outer:  call inner
        ret
inner:  ret
)",
          "p.s --core " + core);
  for (int again = 0; again < 2; ++again) {
    REQUIRE(gdb.ask("C06") == "T06");
    CHECK_THAT(gdb.output, Contains("p.s:7") && Contains("[lost-return-address]"));
    CHECK(gdb.pc() == 0x18);
  }
  gdb.set_reg(kRa, 4);
  REQUIRE(gdb.ask("c") == "T0b");
  CHECK_THAT(gdb.output, Contains("[unmapped-access]"));
  CHECK(gdb.pc() == 0x0c);
  gdb.set_reg(8, gdb.reg(kSp) - 4);
  CHECK(gdb.ask("c") == "T05");
  CHECK(gdb.pc() == 0x10);
  CHECK(gdb.leave() == 3);
}

TEST_CASE("GDB stops at a finding that the program survives, and goes on") {
  Gdb gdb("_start: call f\n movi r2, 1\n break\nf: movi r16, 1\n ret\n", "p.s");
  REQUIRE(gdb.ask("c") == "T06");
  CHECK_THAT(gdb.output, Contains("[register-not-restored]"));
  CHECK(gdb.pc() == 4);
  REQUIRE(gdb.ask("c") == "T05");
  CHECK(gdb.reg(2) == 1);
}

TEST_CASE("GDB's way of stepping a trap stops in the handler") {
  Gdb gdb(".section .exceptions,\"ax\"\neret\n.text\n_start: trap\n break\n", any_machine());
  REQUIRE(gdb.ask("Z0,24,4") == "OK");
  REQUIRE(gdb.pc() == 0x24);
  REQUIRE(gdb.ask("c") == "T05");
  CHECK(gdb.pc() == 0x20);
}

TEST_CASE("GDB stops at a divergence, with its report and waveform") {
  const std::string core = GENERATE("step", "f");
  Gdb gdb(kSum, "p.s --cosim --core " + core, "PLANTED=link_off_by_four n2sim-planted");
  REQUIRE(gdb.ask("c") == "T06");
  CHECK_THAT(gdb.output, Contains("p.s:5") && Contains("0x00000010") && Contains("0x00000014"));
  CHECK(gdb.pc() == 0x0c);
  CHECK_THAT(gdb.monitor("wave 8"), Contains("call"));
  CHECK(gdb.ask("bs") == "T05");
  CHECK(gdb.leave() == 1);
}

TEST_CASE("A program under GDB prints once, reads what is typed, and exits with its code") {
  const std::string machine = any_machine();
  Gdb gdb(R"(
_start: movia r8, 0xff201000
        movi r2, '>'
        stwio r2, (r8)
        movi r4, 4           # read
        movia r5, request
        break 1              # 0x1c
        ldbu r5, 0x100(r0)
        movi r4, 0           # exit
        break 1
request: .word 0, 0x100, 1
)",
          machine);
  REQUIRE(gdb.ask("c") == "T15");
  CHECK_THAT(gdb.output, Catch::StartsWith(">\n") && Contains("monitor type"));
  CHECK(gdb.pc() == 0x1c);
  gdb.monitor("type A");
  CHECK(gdb.word(0xff201000) % 256 == 'A');  // which takes nothing from the UART
  REQUIRE(gdb.ask("s") == "T05");
  CHECK(gdb.pc() == 0x20);
  gdb.ask("bs");
  CHECK(gdb.pc() == 0x1c);
  gdb.ask("bc");
  CHECK(gdb.ask("c") == "W41");
  CHECK_THAT(gdb.output, !Contains(">"));
  CHECK(gdb.leave() == 3);
}

TEST_CASE("GDB on a port: loopback alone, Ctrl-C at either end, and no files elsewhere") {
  Gdb gdb(kCounter, "p.s --port 0 --core f");
  gdb.connect_to_announced_port();
  gdb.send("c");
  gdb.send_raw("\x03");
  REQUIRE(gdb.reply() == "T02");
  CHECK(gdb.reg(2) - gdb.word(kTotal) == (gdb.pc() == 4 ? 1 : 0));
  CHECK_THAT(gdb.monitor("wave 5 ../out.svg"), Contains("folder or below"));
  CHECK_THAT(gdb.monitor("wave 5 p.s"), Contains("must end in"));
  CHECK_THAT(gdb.monitor("wave 5 a b.svg"), Contains("diagram of"));
  CHECK_THAT(gdb.read("a b.svg"), Contains("<svg"));
  CHECK(gdb.set_word(0xff200000, 5) == "OK");
  CHECK(gdb.word(0xff200000) == 5);
  gdb.send("c");
  gdb.signal(SIGINT);
  CHECK(gdb.leave() == 130);

  // The kernel's own table shows the address while the server listens.
  Gdb waiting(kCounter, "p.s --port 0");
  const std::string line = waiting.read_to('\n');
  const unsigned long taken = std::stoul(line.substr(line.rfind(':') + 1));
  CHECK_THAT(waiting.run("cat /proc/net/tcp").out,
             Contains(fmt::format("0100007F:{:04X} 00000000:0000 0A", taken)));
  const Outcome second = waiting.run(fmt::format("n2sim gdb p.s --port {}", taken));
  CHECK(second.status == 2);
  CHECK_THAT(second.err, Contains("cannot listen"));
}

TEST_CASE("GDB gets the program as ELF from the server, and no other file") {
  Gdb gdb(kSum, "p.s");
  const std::string name = gdb.ask("qXfer:exec-file:read::0,1000").substr(1);
  REQUIRE(gdb.ask("vFile:open:" + Gdb::hex(name) + ",0,0") == "F1");
  CHECK_THAT(gdb.ask("vFile:pread:1,1000,0"),
             Contains(";\177ELF") && Contains("add_up") && Contains(".debug_line"));
  // In the symbol table, add_up at 0x1c has the size of its four instructions.
  CHECK_THAT(gdb.ask("vFile:pread:1,1000,0"), Contains(std::string("\x1c\0\0\0\x10\0\0\0", 8)));
  CHECK(gdb.ask("vFile:pread:1,1000,fffffff") == "F0;");
  CHECK(gdb.ask("vFile:open:" + Gdb::hex(name) + ",1,0") == "F-1,2");
  CHECK(gdb.ask("vFile:open:" + Gdb::hex((gdb.path() / "p.s").string()) + ",0,0") == "F-1,2");
}

TEST_CASE("Bad packets get an error and change nothing") {
  Gdb gdb(kSum, "p.s --core f");
  const std::string before = gdb.state();
  for (const char* bad : {"m",
                          "m0",
                          "m,4",
                          "m0,",
                          "m100000000,4",
                          "m-1,4",
                          "m70000000,4",
                          "M0,4:00",
                          "M0,1:0000",
                          "M0,1:zz",
                          "M0,ffffffff:",
                          "Mffffffff,2:0000",
                          "M3ffffff,2:0101",
                          "X0,1:}",
                          "X0,2:a",
                          "G",
                          "G00",
                          "p31",
                          "p",
                          "P2",
                          "P2=01",
                          "P31=00000000",
                          "Z0",
                          "Z0,2,4",
                          "Z2,0,0",
                          "Z2,ffffffff,2",
                          "cx",
                          "c70000000",
                          "C",
                          "vCont;",
                          "vCont;t",
                          "qRcmd,6",
                          "qRcmd,78",
                          "vFile:pread:",
                          "qXfer:exec-file:read:"}) {
    CAPTURE(bad);
    CHECK(gdb.ask(bad) == "E01");
  }
  CHECK(gdb.ask("").empty());
  CHECK(gdb.ask("qNothing").empty());
  CHECK(gdb.ask(std::string(3'000'000, 'g')) == "E01");
  CHECK(gdb.ask("m0,ffffffff").size() <= 0x4000);
  CHECK(gdb.ask("m3fffffe,4") == "0000");  // up to the end of RAM

  gdb.send_raw("$g#00");
  CHECK(gdb.read_to('-') == "-");
  gdb.send_raw("$m0,");  // cut off
  CHECK(gdb.ask("?") == "T05");
  gdb.send_raw("-");
  CHECK(gdb.reply() == "T05");
  CHECK(gdb.state() == before);

  REQUIRE(gdb.ask("X100,4:}]}\003}\004*") == "OK");
  CHECK(gdb.ask("m100,4") == "7d23242a");
}

TEST_CASE("Mangled packets never end the server") {
  Gdb gdb(kSum, "p.s --core f --cosim --shadow-stack --max-cycles 500");
  const std::vector<std::string> seeds{"s",
                                       "s",
                                       "c",
                                       "bs",
                                       "bc",
                                       "P1b=00010000",
                                       "P20=1c000000",
                                       "P1f=08000000",
                                       "P21=01000000",
                                       "M10,4:3a683b00",
                                       "M20,4:04000000",
                                       "Z0,24,4",
                                       "Z4,100,4",
                                       "Mff202000,8:0100000007000000",
                                       "qRcmd," + Gdb::hex("wave 30"),
                                       "qRcmd," + Gdb::hex("stack"),
                                       "mff201000,8"};
  std::mt19937 random(1);
  for (int i = 0; i < 1500; ++i) {
    std::string packet = i % 100 == 0 ? "vRun;" : seeds[random() % seeds.size()];
    if (packet.size() > 5 && random() % 2 == 0) {
      packet[1 + random() % (packet.size() - 1)] = "0123456789abcdef,:"[random() % 18];
    }
    CAPTURE(i, packet);
    REQUIRE_NOTHROW(gdb.ask(packet));
    REQUIRE_THAT(gdb.output, !Contains("RTL"));  // nor part the model from it
  }
}

}  // namespace
}  // namespace n2sim::test::debugging
