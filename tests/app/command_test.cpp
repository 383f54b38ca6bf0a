// The command as users and their scripts see it: exit statuses, messages, reports and files.
#include "tests/support/command.h"

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

using Catch::Matchers::Contains;
using Catch::Matchers::StartsWith;
using Json = nlohmann::json;

// Prints "hi" through the UART, and calls a subroutine that calls a leaf. 19 instructions run.
constexpr std::string_view kGreeting = R"(_start: movia r8, 0xff201000
        movi r9, 'h'
        stwio r9, 0(r8)
        movi r9, 'i'
        stwio r9, 0(r8)
        call outer
        break
outer:  subi sp, sp, 8
        stw ra, 4(sp)
        call leaf
        call leaf
        ldw ra, 4(sp)
        addi sp, sp, 8
        ret
leaf:   addi r2, r2, -1
        ret
)";

// Each of `expected`'s values, at any depth, must be in the report.
void check_holds(const Json& report, const char* expected) {
  const Json flat = report.flatten();
  const Json wanted = Json::parse(expected).flatten();
  for (const auto& item : wanted.items()) {
    CAPTURE(item.key());
    CHECK(flat.value(item.key(), Json("missing")).dump() == item.value().dump());
  }
}

struct Ending {
  const char* source;
  const char* options;
  int status;
  std::vector<const char*> says;
  const char* report;
};

// clang-format off
std::vector<Ending> endings() {
  return {
      {"_start: movi r2, 7\nbreak\n", "", 0, {"halted on break at a.s:2", "r2  = 0x00000007"},
       R"({"status": "halted", "pc": 4, "instructions": 2, "exit_code": 0})"},
      {"_start: break 3\n", "", 0, {"halted on break"}, R"({"status": "halted"})"},
      {"_start: nop\nend: br end\n", "", 0, {"branch to itself at a.s:2"},
       R"({"status": "halted", "pc": 4})"},
      {"_start: nop\nend: jmpi end\n", "", 0, {"itself"}, R"({"status": "halted", "pc": 4})"},
      {"trap\nmain: ret\n", "", 0, {"started at main", "return from the entry point"},
       R"({"status": "halted", "instructions": 1})"},
      {"nop\nbreak\n", "", 0, {"started at the first instruction"}, R"({"instructions": 2})"},
      {".section .exceptions, \"ax\"\neret\n.text\n_start: movia r8, 0xff200050\nmovi r9, 3\n"
       "stwio r9, 8(r8)\nwrctl ienable, r9\nwrctl status, r9\nidle: br idle\n",
       "", 0, {"waiting for input"}, R"({"status": "halted"})"},
      {"_start: movi r4, 0\nmovi r5, 0\nbreak 1\n", "", 0, {"exited with code 0"},
       R"({"status": "halted", "exit_code": 0})"},
      {"_start: movi r4, 0\nmovi r5, 42\nbreak 1\n", "", 3, {"exited with code 42"},
       R"({"status": "fault", "exit_code": 42})"},

      {"_start: movhi r8, 0x7000\nldw r2, 4(r8)\nbreak\n", "", 3,
       {"a.s:2: error:", "0x70000004", "[unmapped-access]"},
       R"({"status": "fault", "findings": [
            {"kind": "unmapped-access", "pc": 4, "file": "a.s", "line": 2}]})"},
      {"_start: movhi r8, 0x7000\nnop\nstb r2, 3(r8)\nbreak\n", "--no-checks", 3, {"0x70000003"},
       R"({"findings": [{"kind": "unmapped-access", "pc": 8, "line": 3}]})"},
      {"_start: movhi r8, 0x7000\njmp r8\n", "", 3, {"a.s:2: error:", "0x70000000"},
       R"({"findings": [{"kind": "unmapped-access"}]})"},
      {"_start: nop\nnop\n", "", 3, {"a.s:2: error: ran past the last instruction"},
       R"({"status": "fault", "findings": [{"kind": "executed-data"}]})"},
      {"_start: nop\nvalue: .word 0x0001883a\nbreak\n", "", 3, {"a.s:2: error: value is data"},
       R"({"findings": [{"kind": "executed-data", "pc": 4}]})"},
      {"_start: nop\n.word 0x0001883a\nbreak\n", "--no-checks", 0, {}, R"({"instructions": 3})"},
      {"_start: trap\n.rept 16\nnop\n.endr\nbreak\n", "", 3,
       {"a.s:1: error: no handler", "cause 3"},
       R"({"status": "fault", "findings": [{"kind": "unhandled-exception", "pc": 0}]})"},
      {".section .exceptions, \"ax\"\nstuck: br stuck\n.text\n_start: trap\n", "", 3, {"cause 3"},
       R"({"status": "fault", "findings": [{"kind": "unhandled-exception", "line": 4}]})"},
      {"_start: ldw r2, 2(zero)\nbreak\n", "", 3, {"a.s:1: error:", "not a multiple of 4"},
       R"({"status": "fault", "findings": [{"kind": "misaligned-access"}]})"},
      {".section .exceptions, \"ax\"\neret\n.text\n_start: ldh r2, 1(zero)\nbreak\n", "", 3,
       {"not a multiple of 2"}, R"({"findings": [{"kind": "misaligned-access", "line": 4}]})"},
      // A handler that skips the access lets the run go on; one that tries it again cannot.
      {".section .exceptions, \"ax\"\neret\n.text\n_start: movi r8, 3\n"
       "1: trap\nldw r2, 2(zero)\nsubi r8, r8, 1\nbne r8, zero, 1b\nbreak\n",
       "", 3, {"halted on break"}, R"({"findings": [{"kind": "misaligned-access", "line": 6}]})"},
      {".section .exceptions, \"ax\"\nsubi ea, ea, 4\neret\n.text\n_start: ldw r2, 2(zero)\nbreak\n",
       "", 3, {}, R"({"status": "fault", "findings": [{"kind": "misaligned-access"}]})"},
      {"_start: custom 7, r2, r3, r4\n", "", 3, {"a.s:1: error: custom 7"},
       R"({"status": "fault"})"},

      {"_start: nop\nloop: addi r2, r2, 1\nbr loop\n", "--max-cycles 1000", 4,
       {"error: the limit of 1000 cycles", "--max-cycles"},
       R"({"status": "limit", "cycles": 1000})"},
      {".section .exceptions, \"ax\"\neret\n.text\n_start: ldh r2, 1(zero)\nbr _start\n",
       "--max-cycles 1000", 3, {"misaligned-access"}, R"({"status": "limit"})"},
      {"_start: break\n", "--max-cycles 0", 0, {}, R"({"status": "halted"})"},
      {"_start: movia r8, 0xff203040\nldwio r2, 0(r8)\nbreak\n", "", 0,
       {"warning: the device at 0xff203040 is not modelled"}, R"({"status": "halted"})"},

      {"_start: nop\n  addi r2, r99, 1\n", "", 2, {"a.s:2:12: error:", "r99"},
       R"({"status": "error"})"},
      {"_start: frob r2 # caf\xe9 \xff\n", "", 2, {"a.s:1:9: error:"}, R"({"status": "error"})"},
      {"_start: .include \"caf\xe9.s\"\n", "", 2, {"a.s:1:"}, R"({"status": "error"})"},
      {"_start: trap # caf\xe9\n", "", 3, {"# caf"}, R"({"findings": [{"line": 1}]})"},
      {"\xef\xbb\xbf_start: nop\r\nbreak", "", 0, {"a.s:2"}, R"({"instructions": 2})"},
      {"", "", 2, {"error:"}, R"({"status": "error"})"},
      {"_start: break\n.skip 0x4000\n", "--board epfl", 2, {"error:"}, R"({"status": "error"})"},
  };
}
// clang-format on

}  // namespace

TEST_CASE("each ending has its exit status, message and report") {
  const std::string command = GENERATE(
      "n2sim cosim", "n2sim cosim --core e", "n2sim cosim --core f", "n2sim run",
      "n2sim run --rtl-only --core f", "n2sim cosim --pin-level --core f --wait-states random");
  for (const Ending& ending : endings()) {
    const Shell shell;
    shell.write("a.s", ending.source);
    const Outcome outcome = shell.run(command + " a.s --json r.json " + ending.options);
    INFO(command << ' ' << ending.options << '\n' << ending.source << outcome.err << outcome.out);
    CHECK(outcome.status == ending.status);
    for (const char* text : ending.says) CHECK_THAT(outcome.err + outcome.out, Contains(text));
    CHECK_THAT(outcome.out, !Contains("error:"));
    CHECK_THAT(outcome.err + outcome.out, !Contains("SystemC"));
    check_holds(Json::parse(shell.read("r.json")), ending.report);
  }
}

TEST_CASE("multiply on e with no handler names the cause and the cure") {
  const Shell shell;
  shell.write("a.s", "_start: mul r2, r3, r4\nbreak\n");
  const Outcome outcome = shell.run("n2sim cosim --core e a.s");
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, StartsWith("a.s:1: error:") && Contains("cause 4") && Contains("mul") &&
                              Contains("--core f"));
}

TEST_CASE("bad usage is status 2, with the cause on standard error and no file harmed") {
  const auto [arguments, says] = GENERATE(table<std::string, std::string>({
      {"", "cosim"},
      {"frob", "frob"},
      {"cosim", "required"},
      {"cosim missing.s", "missing.s: error:"},
      {"cosim .", ".: error:"},
      {"cosim a.s --frob", "--frob"},
      {"cosim a.s --core s", "--core"},
      {"cosim a.s --board de9", "--board"},
      {"cosim a.s --max-cycles -1", "--max-cycles"},
      {"cosim a.s --max-cycles 99999999999999999999", "--max-cycles"},
      {"cosim a.s --wait-states some", "--wait-states"},
      {"cosim a.s --wave w.vcd --window 9:3", "--window"},
      {"cosim a.s --wave w.vcd --window 9000:", "--window"},
      {"cosim a.s --wave w.png", "w.png"},
      {"cosim a.s --input missing.toml", "missing.toml"},
      {"cosim a.s --json no/r.json", "no/r.json"},
      {"cosim a.s --json a.s", "is an input"},
      {"cosim a.s --json ./link.s", "is an input"},
      {"cosim a.s --trace=b.inc", "is an input"},
      {"cosim a.s --json b.inc", "is an input"},
      {"cosim a.s --json b.inc --input missing.toml", "missing.toml"},
      {"cosim a.s --json a.s --frob", "--frob"},
      {"cosim a.s --input k.toml --json k.toml", "is an input"},
      {"cosim a.s --trace=w.vcd --wave w.vcd", "two outputs"},
      {"cosim a.s --board de0 --screenshot s.png", "no screen"},
      {"asm a.s", "-o"},
      {"asm a.s -o a.txt", "a.txt"},
      {"asm a.s --listing=a.s", "is an input"},
      {"cosim a.s >/dev/full", "standard output"},
  }));
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> inputs{
      {"a.s", ".include \"b.inc\"\n"}, {"b.inc", "_start: break\n"}, {"k.toml", "version = 1\n"}};
  for (const auto& [name, text] : inputs) shell.write(name, text);
  const Outcome outcome = shell.run("ln -s a.s link.s; n2sim " + arguments);
  CAPTURE(arguments);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("error:") && Contains(says));
  for (const auto& [name, text] : inputs) CHECK(shell.read(name) == text);
  CHECK(shell.run("ls").out == "a.s\nb.inc\nk.toml\nlink.s\n");
}

TEST_CASE("a slip on the command line loses no file, and leaves no earlier verdict standing") {
  const Shell shell;
  shell.write("a.s", "_start: break\n");
  shell.write("b.s", "f: ret\n");
  CHECK(shell.run("n2sim run --json b.s a.s").status == 2);
  CHECK(shell.read("b.s") == "f: ret\n");

  CHECK(shell.run("echo kept >log; n2sim run -q a.s --json /dev/stdout >>log").status == 0);
  CHECK_THAT(shell.read("log"), StartsWith("kept\n{"));

  CHECK(shell.run("n2sim run a.s --json r.json; n2sim run a.s --core z --json r.json").status == 2);
  CHECK(Json::parse(shell.read("r.json"))["status"] == "error");

  CHECK_THAT(shell.run("n2sim run a.s --wave \"it's \\$x.vcd\"").out,
             Contains("gtkwave 'it'\\''s $x.gtkw'"));
}

TEST_CASE("a stack that starts among the instructions overflows at its first push") {
  const Shell shell;
  shell.write("a.s",
              "_start: movi sp, 16\n call f\n break\n nop\n nop\n"
              "f: subi sp, sp, 4\n stw ra, 0(sp)\n addi sp, sp, 4\n ret\n");
  const Outcome outcome = shell.run("n2sim cosim a.s");
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, Contains("[stack-overflow]"));
}

TEST_CASE("a branch to itself ends the run soon after the last interrupt, whenever that comes") {
  const Shell shell;
  for (int period = 100; period < 107; ++period) {
    shell.write("a.s", R"(.section .exceptions, "ax"
        stwio zero, 0(r9); addi r2, r2, 1; subi ea, ea, 4; eret
        .text
_start: movia r9, 0xff202000; movi r8, )" +
                           std::to_string(period) + R"(
        stwio r8, 8(r9); stwio zero, 12(r9); movi r8, 5; stwio r8, 4(r9)
        movi r8, 1; wrctl ienable, r8; wrctl status, r8
wait:   br wait
)");
    for (const std::string core : {"step", "e", "f"}) {
      const Outcome outcome = shell.run("n2sim cosim a.s --max-cycles 300 --json - --core " + core);
      CAPTURE(period, core);
      CHECK(outcome.status == 0);
      CHECK(Json::parse(outcome.out)["registers"][2] == 1);
    }
  }
}

TEST_CASE("the summary and the report give the same run") {
  const Shell shell;
  shell.write("a.s", kGreeting);
  const Outcome summary = shell.run("n2sim cosim a.s");
  CHECK(summary.err.empty());
  CHECK_THAT(summary.out, StartsWith("hi\n") && Contains("95 cycles, 19 instructions, CPI 5.00") &&
                              Contains("r2  = 0xfffffffe (-2)"));
  CHECK(shell.run("n2sim cosim a.s --quiet").out == "hi");

  // Parsing fails if standard output holds anything else.
  const Json report = Json::parse(shell.run("n2sim cosim a.s --json - --trace --wave w.vcd").out);
  check_holds(report, R"({"status": "halted", "core": "step", "cycles": 95, "instructions": 19,
      "pc": 28, "exit_code": 0, "output": "hi", "divergence": null, "registers": [0, 0, 4294967294],
      "calls": {"calls": 3, "returns": 3, "tail_calls": 0, "max_depth": 2,
                "max_stack_bytes": 8}})");
  CHECK(report.at("registers").size() == 32);
  CHECK(report.at("findings").dump() == "[]");
}

TEST_CASE("the report counts deep calls and tail calls") {
  const Shell shell;
  const auto report_of = [&](const std::string& name) {
    const std::string path = N2SIM_SOURCE_DIR "/testbench/programs/" + name;
    return Json::parse(shell.run("n2sim cosim --core f --json - '" + path + "'").out);
  };
  check_holds(report_of("recursion.s"), R"({"core": "f", "calls": {"calls": 10000,
      "returns": 10000, "tail_calls": 0, "max_depth": 10000, "max_stack_bytes": 79992}})");
  check_holds(report_of("tail_call.s"), R"({"calls": {"calls": 2, "returns": 2, "tail_calls": 1,
      "max_depth": 2, "max_stack_bytes": 8}})");
}

TEST_CASE("a finding has its cycle and its message in the report") {
  const Shell shell;
  shell.write("a.s", "_start: nop\ntrap\n");
  const Json report = Json::parse(shell.run("n2sim run a.s --json -").out);
  check_holds(report, R"({"findings": [{"cycle": 10, "pc": 4}]})");
  CHECK_THAT(report["findings"][0]["message"].get<std::string>(), Contains("no handler"));
}

TEST_CASE("a divergence is status 1, with both values") {
  const Shell shell;
  const Outcome outcome =
      shell.run("cp '" N2SIM_SOURCE_DIR
                "/tests/lock_step/planted.s' a.s\n"
                "PLANTED=link_off_by_four n2sim-planted cosim a.s --json r.json");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, StartsWith("a.s:3: error:") && Contains("cycle 14") &&
                              Contains("0x0000000c  0x00000010") && Contains("movi r9, 90"));
  check_holds(Json::parse(shell.read("r.json")), R"({"status": "diverged", "divergence": {
      "cycle": 14, "signal": "RY", "model": 12, "rtl": 16, "pc": 8, "instruction": "call leaf"}})");
}

TEST_CASE("the default limit stops an endless loop, and says where it is") {
  const Shell shell;
  shell.write("a.s", "_start: nop\nloop: nop\nbr loop\n");
  const Outcome outcome = shell.run("n2sim run a.s --json -");
  CHECK(outcome.status == 4);
  CHECK_THAT(outcome.err, StartsWith("a.s:3: error:") && Contains("back to a.s:2"));
  check_holds(Json::parse(outcome.out), R"({"cycles": 100000000, "instructions": 20000000})");
}

TEST_CASE("Ctrl-C still gives the summary, the report and the waveform") {
  const Shell shell;
  shell.write("a.s", "_start: movia r8, 0xff201000\nmovi r9, 10\nstwio r9, 0(r8)\n1: nop\nbr 1b\n");
  // The first line is n2sim's process id, and the second shows that the program is running.
  const Outcome outcome = shell.run(R"(
    { sh -c 'echo $$; exec n2sim cosim a.s --max-cycles 2000000000 --json r.json --wave w.vcd'
      echo "status $?"; } | { read -r pid; read -r line; kill -INT "$pid"; cat; })");
  CHECK_THAT(outcome.out, Contains("interrupted at a.s:") && Contains("status 130"));
  check_holds(Json::parse(shell.read("r.json")), R"({"status": "interrupted", "output": "\n"})");
  CHECK(shell.has("w.vcd"));
}

TEST_CASE("piped input reaches the UART and semihosting") {
  const Shell shell;
  shell.write("uart.s", R"(
_start: movia r8, 0xff201000
1:      ldwio r9, 0(r8)
        andi r10, r9, 0x8000
        beq r10, zero, 1b
        andi r9, r9, 0xff
        stwio r9, 0(r8)
        cmpeqi r10, r9, '.'
        beq r10, zero, 1b
        break
)");
  shell.write("host.s", R"(
_start: movia r5, block
1:      stw zero, 0(r5)             # read from standard input
        movia r8, buffer
        stw r8, 4(r5)
        movi r9, 3
        stw r9, 8(r5)
        movi r4, 4
        break 1
        ldw r9, 0(r5)
        ble r9, zero, 2f
        stw r9, 8(r5)               # and write as much to standard output
        stw r8, 4(r5)
        movi r9, 1
        stw r9, 0(r5)
        movi r4, 5
        break 1
        br 1b
2:      break
        .data
block:  .skip 16
buffer: .skip 4
)");
  const std::string program = GENERATE("uart.s", "host.s");
  const std::string options = GENERATE("", "--core f --wave w.vcd", "--core e --pin-level");
  CAPTURE(program, options);
  const Outcome outcome = shell.run(R"(printf 'one\ntwo \351.' | n2sim cosim -q --json r.json )" +
                                    options + " " + program);
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "one\ntwo \xe9.");
  check_holds(Json::parse(shell.read("r.json")), R"({"output": "one\ntwo \ufffd."})");
}

TEST_CASE("the report says when it has cut the output") {
  const Shell shell;
  shell.write("a.s",
              "_start: movia r8, 0xff201000\nmovi r9, 'x'\nmovia r10, 1100000\n"
              "1: stwio r9, 0(r8)\nsubi r10, r10, 1\nbne r10, zero, 1b\nbreak\n");
  CHECK(shell.run("n2sim run -q a.s --json r.json").out.size() == 1'100'000);
  const Json report = Json::parse(shell.read("r.json"));
  CHECK(report.at("output").get<std::string>().size() < 1'100'000);
  CHECK(report.at("output_cut").get<bool>());
}

TEST_CASE("asm writes each format, and the loadable ones run") {
  const Shell shell;
  shell.write("a.s", ".global _start\n_start: call leaf\nbreak\n");
  shell.write("b.s", ".include \"seven.inc\"\n.global leaf\nleaf: movi r2, SEVEN\nret\n");
  shell.write("headers/seven.inc", ".equ SEVEN, 7\n");
  const std::string assemble = "n2sim asm a.s b.s -I headers ";
  for (const char* image : {"p.elf", "p.bin", "p.hex", "p.mif", "p.srec", "p.mem"}) {
    CHECK(shell.run(assemble + "-o " + image).status == 0);
  }
  // As GNU as has these four instructions.
  CHECK(shell.read("p.bin") ==
        std::string("\x80\x00\x00\x00\x3a\xa0\x3d\x00\xc4\x01\x80\x00\x3a\x28\x00\xf8", 16));
  CHECK_THAT(shell.read("p.hex"), StartsWith(":"));
  for (const char* name : {"p.mif", "p.mem"}) {
    CHECK_THAT(shell.read(name), Contains("f800283a", Catch::CaseSensitive::No));
  }
  CHECK_THAT(shell.run(assemble + "--listing").out, Contains("movi r2, SEVEN"));
  for (const std::string program : {"p.elf", "p.srec", "a.s b.s -I headers"}) {
    check_holds(Json::parse(shell.run("n2sim cosim --json - " + program).out),
                R"({"status": "halted", "cycles": 20, "registers": [0, 0, 7]})");
  }

  const std::string before = shell.read("p.elf");
  CHECK(shell.run("n2sim asm a.s -o p.elf").status == 2);
  CHECK(shell.read("p.elf") == before);
}

TEST_CASE("the trace has a line for each instruction") {
  const Shell shell;
  shell.write("a.s", "_start: call leaf\nbreak\nleaf: stb ra, 256(zero)\nret\n");
  const std::string trace = shell.run("n2sim cosim -q a.s --trace | tr -s ' '").out;
  CHECK_THAT(trace, StartsWith(" 5 00000000 00000080 call leaf ra=0x00000004 pc=0x00000008\n"
                               " 10 00000008 07c04005 stb ra, 256(zero) [0x00000100]=0x04\n"
                               " 15 0000000c f800283a ret pc=0x00000004\n"
                               " 20 00000004 003da03a break"));
  CHECK(shell.run("n2sim run -q a.s --trace=t.txt; tr -s ' ' <t.txt").out == trace);
}

TEST_CASE("the statistics give each cycle one cause") {
  const Shell shell;
  const std::string core = GENERATE("step", "e", "f");
  const std::string waits = GENERATE("0", "2", "random");
  const std::string program =
      GENERATE("interrupted_calls.s", "traps.s", "cache_instructions.s", "loads_stores.s");
  CAPTURE(core, waits, program);
  const Json report = Json::parse(shell
                                      .run("cd '" N2SIM_SOURCE_DIR
                                           "/testbench/programs'; n2sim cosim --stats --json - "
                                           "--input interrupted_calls.toml --core " +
                                           core + " --wait-states " + waits + " " + program)
                                      .out);
  std::uint64_t total = 0;
  for (const Json& cycles : report.at("stats")) {
    CHECK(cycles.get<std::uint64_t>() <= report.at("cycles").get<std::uint64_t>());
    total += cycles.get<std::uint64_t>();
  }
  CHECK(total == report.at("cycles").get<std::uint64_t>());
  CHECK((report.at("stats").at("bus_wait").get<int>() == 0) == (waits == "0"));
  const std::uint64_t each = core == "f" ? 1 : 5;
  if (core != "e") {
    CHECK(report.at("stats").at("base").get<std::uint64_t>() ==
          each * report.at("instructions").get<std::uint64_t>());
  }
}

// The comment at the top of planted_faults_test.cpp has this program's cycles.
TEST_CASE("the statistics, the chart and the Konata log follow the pipeline") {
  const Shell shell;
  const Outcome outcome = shell.run("n2sim cosim '" N2SIM_SOURCE_DIR
                                    "/tests/lock_step/planted.s' --core f --stats --pipeline "
                                    "--konata k.log --json r.json >out; tr -s ' ' <out");
  check_holds(Json::parse(shell.read("r.json")), R"({"cycles": 35, "stats": {"base": 18, "call": 1,
      "ret": 2, "late_result": 2, "misprediction": 6, "taken_branch": 1, "divide": 0}})");
  CHECK_THAT(outcome.out, Contains(" misprediction 6 0.333 17.1%\n"));
  CHECK_THAT(outcome.out, Contains("00000008 call leaf F D E M A W\n0000000c stb r9, 1(r8) F x\n"));
  CHECK_THAT(outcome.out, Contains("00000014 addi r11, r10, 1 F D - - E M A W\n"
                                   "00000018 addi r12, r11, 1 F - - D E M A W\n"));
  const std::string chart = shell.read("out");
  const std::size_t row = chart.find("00000008 call leaf");
  CHECK(chart.at(chart.find("\ncycle ") + 1 + chart.find('F', row) - row) == '3');

  CHECK_THAT(shell.read("k.log"), StartsWith("Kanata\t0004\nC=\t0\n"));
  const std::string follow = R"(awk -F'\t' '$1 == "C" { cycle += $2 }
      $1 == "L" && $4 ~ /addi r11/ { id = $2 }
      $1 == "S" && id != "" && $2 == id { printf "%s%d ", $4, cycle }
      $1 == "R" && $4 == 0 { retired++ }
      END { print retired }' k.log)";
  CHECK(shell.run(follow).out == "F12 D13 E16 M17 A18 W19 18\n");
}

TEST_CASE("the board's input script, panel and screenshot work from the command line") {
  const Shell shell;
  shell.write("a.s", "_start: movia r8, 0xff200000\nldwio r9, 64(r8)\nstwio r9, 0(r8)\nbreak\n");
  shell.write("k.toml", "version = 1\nevent = [{ cycle = 0, switches = 0x2a5 }]\n");
  const Outcome outcome =
      shell.run("n2sim cosim a.s --board de1-soc --input k.toml --screenshot s.png --json r.json");
  CHECK_THAT(outcome.out, Contains("*.*.*..*.*"));
  check_holds(Json::parse(shell.read("r.json")), R"({"board": {"red_leds": 677}})");
  const std::string png = shell.read("s.png");
  CHECK_THAT(png, StartsWith("\x89PNG\r\n"));
  CHECK(png.substr(16, 8) == std::string("\0\0\x02\x80\0\0\x01\xe0", 8));  // 640 by 480
}

TEST_CASE("the command gives its help and its version") {
  const Shell shell;
  const Outcome outcome = shell.run("n2sim --version && n2sim --help && n2sim cosim --help");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, StartsWith("n2sim ") && Contains("asm") && Contains("--wait-states"));
}

}  // namespace n2sim::test
