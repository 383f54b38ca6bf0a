// Traces and their layouts, read back from the files that the command writes.
#include "tests/waves/trace.h"

#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

using Catch::Matchers::Contains;

Trace trace_of(const Shell& shell, const std::string& command, int status = 0,
               const std::string& file = "w.fst") {
  const Outcome outcome = shell.run(command + " --wave " + file);
  INFO(command << '\n' << outcome.err);
  REQUIRE(outcome.status == status);
  return {shell, file};
}

// "NAME at CYCLE" for each marker of w.gtkw.
std::vector<std::string> markers_of(const Shell& shell) {
  std::istringstream layout(shell.read("w.gtkw"));
  std::istringstream times;
  std::vector<std::string> markers;
  std::string word;
  for (std::string line; std::getline(layout, line);) {
    if (line.starts_with('*')) {
      times.str(line);
      times >> word >> word;
    } else if (line.starts_with("[markername] ") && times >> word) {
      markers.push_back(line.substr(14) + " at " + std::to_string(std::stoull(word) / 10));
    }
  }
  return markers;
}

}  // namespace

TEST_CASE("the waveform of step shows a call and its ret") {
  const std::string command = GENERATE("n2sim cosim", "n2sim cosim --pin-level");
  const std::string side = GENERATE("model.", "rtl.");
  const std::string file = GENERATE("w.fst", "w.vcd");
  const Shell shell;
  const Trace trace = trace_of(shell, command + kPlanted, 0, file);
  CHECK(trace.text(side + "instruction", 10) == "call leaf");
  CHECK(trace.text(side + "instruction", 14) == "call leaf");
  CHECK(trace.text(side + "step_name", 12) == "T3");
  CHECK(trace.number(side + "PC", 12) == 0x0c);
  CHECK(trace.number(side + "PC", 13) == 0x2c);
  CHECK(trace.number(side + "PC_Temp", 13) == 0x0c);
  CHECK(trace.number(side + "RY", 14) == 0x0c);
  CHECK(trace.text(side + "transfer", 14) == "r31<-RY");
  CHECK(trace.number(side + "r31_ra", 14) != 0x0c);
  CHECK(trace.number(side + "r31_ra", 15) == 0x0c);
  CHECK(trace.text(side + "instruction", 25) == "ret");
  CHECK(trace.number(side + "RA", 27) == 0x0c);
  CHECK(trace.number(side + "PC", 28) == 0x0c);
  CHECK(trace.number(side + "data_address", 33) == 0x100);
  CHECK(trace.number(side + "data_byteenable", 33) == 0b0010);
  CHECK(trace.number("bench.data_readdata", 38) == 0x5a00);
  CHECK(trace.number(side + "r27_sp", 0) == 64 << 20);
  for (unsigned cycle = 0; cycle <= 90; ++cycle) {
    CAPTURE(cycle);
    CHECK(trace.number("bench.cycle", cycle) == cycle);
    CHECK(trace.number("bench.clk", cycle) == 1);
    CHECK(trace.number("bench.clk", cycle, 5) == 0);
    CHECK(trace.number("bench.mismatch", cycle) == 0);
    CHECK(trace.number(side + "step", cycle) == cycle % 5 + 1);
    CHECK(trace.number(side + "link_write", cycle) == (cycle == 14));
    CHECK(trace.number(side + "data_write", cycle) == (cycle == 33));
  }
  CHECK(trace.end == 910);
}

TEST_CASE("the waveform of f shows each stage, stall and flush") {
  const Shell shell;
  const Trace trace = trace_of(shell, "n2sim cosim --core f" + kPlanted);
  for (const std::string side : {"model.", "rtl."}) {
    unsigned cycle = 3;
    for (const char* stage : {"F", "D", "E", "M", "A"}) {
      CHECK(trace.text(side + stage, cycle++) == "call leaf");
    }
    CHECK(trace.number(side + "instr_address", 4) == 0x2c);
    CHECK(trace.number(side + "link_write", 7) == 1);
    CHECK(trace.number(side + "r31_ra", 8) == 0x0c);
    CHECK(trace.text(side + "pc_source", 3) == "PC+4");
    CHECK(trace.text(side + "pc_source", 4) == "target");
    CHECK(trace.text(side + "pc_source", 9) == "ra");
    CHECK(trace.text(side + "pc_source", 21) == "correction");
    CHECK(trace.text(side + "flush_cause", 9) == "register jump");
    CHECK(trace.text(side + "stall_cause", 14) == "late result");
    CHECK(trace.text(side + "stall_cause", 15) == " ");
    CHECK(trace.text(side + "flush_cause", 21) == "misprediction");
  }
}

TEST_CASE("a window holds just its cycles, with the state that they began in") {
  const Shell shell;
  const Trace trace = trace_of(shell, "n2sim cosim --window 26:33" + kPlanted);
  CHECK(trace.start() == 260);
  CHECK(trace.end == 340);
  CHECK(trace.number("rtl.r31_ra", 26) == 0x0c);
  CHECK(trace.number("model.data_write", 33) == 1);
}

TEST_CASE("the waveform of a divergence ends on it, and the layout marks it") {
  const auto [options, cycle] = GENERATE(table<std::string, std::uint64_t>({
      {"PLANTED=link_off_by_four n2sim-planted cosim", 14},
      {"PLANTED=wrong_byte_lane n2sim-planted cosim", 33},
      {"PLANTED=wrong_file_write n2sim-planted cosim", 45},
      {"PLANTED=stray_file_write n2sim-planted cosim", 90},
      {"PLANTED=no_late_stall n2sim-planted cosim --core f", 13},
      {"PLANTED=ret_from_field_b n2sim-planted cosim --core f", 9},
  }));
  CAPTURE(options);
  const Shell shell;
  const Trace trace = trace_of(shell, options + kPlanted, 1);
  CHECK(trace.number("bench.mismatch", cycle - 1) == 0);
  CHECK(trace.number("bench.mismatch", cycle) == 1);
  CHECK(trace.end == 10 * (cycle + 1));
  CHECK_THAT(shell.read("w.gtkw"), Contains(" " + std::to_string(10 * cycle) + " -1 "));
  CHECK(markers_of(shell).back() == "mismatch at " + std::to_string(cycle));
}

TEST_CASE("every signal that the layout names is in the waveform") {
  const std::string command = GENERATE("n2sim cosim", "n2sim run", "n2sim run --rtl-only");
  const std::string core = GENERATE("step", "e", "f");
  const Shell shell;
  const Trace trace = trace_of(shell, command + " --core " + core + kPlanted);
  std::istringstream layout(shell.read("w.gtkw"));
  unsigned signals = 0;
  for (std::string line; std::getline(layout, line);) {
    if (line.find_first_of("[@*-") == 0) continue;
    CAPTURE(command, core, line);
    CHECK(trace.has(line));
    ++signals;
  }
  CHECK(signals > 20);
  std::istringstream commands(shell.read("w.sucl"));
  for (std::string word; commands >> word;) {
    if (word != "variable_add") continue;
    commands >> word;
    CHECK(trace.has(word));
    --signals;
  }
  CHECK(signals == 0);
  CHECK(trace.has("model.r31_ra") == (command != "n2sim run --rtl-only"));
  CHECK(trace.has("rtl.r31_ra") == (command != "n2sim run"));
  CHECK_THAT(shell.read("w.gtkw"), Contains("w.fst\""));
}

TEST_CASE("the lanes and the markers follow calls, the stack and a tail call") {
  const Shell shell;
  const Trace trace = trace_of(shell, "n2sim cosim" + kExample);
  using Stretch = std::tuple<unsigned, std::string, unsigned>;
  unsigned cycle = 0;
  for (const auto& [end, subroutine, depth] : std::vector<Stretch>{{10, "_start", 0},
                                                                   {20, "double", 1},
                                                                   {30, "_start", 0},
                                                                   {45, "quadruple", 1},
                                                                   {55, "double", 2},
                                                                   {75, "quadruple", 1},
                                                                   {85, "double", 1},
                                                                   {91, "_start", 0}}) {
    for (; cycle < end; ++cycle) {
      CAPTURE(cycle);
      CHECK(trace.text("bench.subroutine", cycle) == subroutine);
      CHECK(trace.number("bench.call_depth", cycle) == depth);
      CHECK(trace.number("rtl.stack_push", cycle) == (cycle == 38));
      CHECK(trace.number("rtl.stack_pop", cycle) == (cycle == 63));
    }
  }
  const std::map<unsigned, std::string> sources{{0, "reset"},   {7, "PC+4"},   {8, "target"},
                                                {10, "target"}, {11, "PC+4"},  {18, "ra"},
                                                {73, "target"}, {88, "vector"}};
  for (const auto& [when, source] : sources) {
    CHECK(trace.text("model.pc_source", when) == source);
    CHECK(trace.text("rtl.pc_source", when) == source);
  }
  CHECK(markers_of(shell) == std::vector<std::string>{"call double at 10", "ret from double at 20",
                                                      "call quadruple at 30", "call double at 45",
                                                      "ret from double at 55",
                                                      "tail call double at 75",
                                                      "ret from double at 85"});
  CHECK_THAT(shell.read("w.sucl"), Contains("\nmarker_set call_double_10 100\n"));
}

TEST_CASE("a window equals the same cycles of a whole trace") {
  const std::string run = GENERATE(
      shared_file("interrupted_calls.s") + " --input" + shared_file("interrupted_calls.toml"),
      shared_file("devices/uart_interrupt.s") + " --input" +
          shared_file("devices/uart_interrupt.toml"));
  const auto [options, file] = GENERATE(table<std::string, std::string>(
      {{"--core step", "w.vcd"}, {"--core f --wait-states random --seed 7", "w.fst"}}));
  const Shell shell;
  const std::string command = "n2sim cosim --max-cycles 3000 " + options + run;
  shell.run(command + " --window 0: --wave whole.fst");
  const Trace whole(shell, "whole.fst");
  std::uint64_t raised = 20;
  while (10 * raised < whole.end && whole.number("bench.irq", raised) == 0) ++raised;
  REQUIRE(10 * raised < whole.end);

  shell.run(command + " --wave " + file + " --window " + std::to_string(raised - 7) + ":" +
            std::to_string(raised + 150));
  const Trace part(shell, file);
  CHECK(part.start() == 10 * (raised - 7));
  CHECK(part.names == whole.names);
  CHECK(part.difference_from(whole).empty());
}

TEST_CASE("a trace written as the run goes equals a replayed one") {
  const std::string command = GENERATE(
      "n2sim cosim --stats --window 0:", "n2sim cosim --pin-level --window 0:",
      "n2sim cosim --core f --internals --wait-states random --window 0:",
      "n2sim run --window 0:32", "PLANTED=link_off_by_four n2sim-planted cosim --window 0:",
      "PLANTED=no_late_stall n2sim-planted cosim --core f --window 0:",
      "PLANTED=stray_file_write n2sim-planted cosim --window 0:89");
  CAPTURE(command);
  const Shell shell;
  shell.run(command + " --wave first.vcd --wave second.vcd" + kPlanted);  // only the first is live
  CHECK_THAT(shell.read("first.vcd"), Contains("\n#90\n"));
  CHECK(shell.read("first.vcd") == shell.read("second.vcd"));
  CHECK(shell.read("first.sucl") == shell.read("second.sucl"));
}

TEST_CASE("a trace of many batches has every cycle, and the texts that came late") {
  const std::string file = GENERATE("w.fst", "w.vcd");
  const Shell shell;
  shell.write("a.s",
              "_start: movi r9, 1500\n1: addi r8, r8, 1\nbne r8, r9, 1b\nmovi r2, 77\nbreak\n");
  const Trace trace = trace_of(shell, "n2sim cosim a.s --window 0:", 0, file);
  unsigned right = 0;
  for (unsigned cycle = 10; cycle <= 15'000; cycle += 10) {
    right += trace.number("bench.cycle", cycle - 1) == cycle - 1 &&
             trace.number("rtl.retire_rd_value", cycle) == cycle / 10;
  }
  CHECK(right == 1500);
  CHECK(trace.text("rtl.instruction", 15'005) == "movi r2, 77");
}

TEST_CASE("a long run keeps its last cycles, and a window far into it has the right values") {
  const Shell shell;
  shell.write("a.s", "_start: addi r8, r8, 1\nbr _start\n");
  const std::string command = "n2sim run a.s --max-cycles 3000000";
  CHECK_THAT(shell.run(command + " --wave w.fst").out, Contains("cycles 2980000 to 3000000 only"));
  const Trace tail(shell, "w.fst");
  CHECK(tail.start() == 29'800'000);
  // A round takes 10 cycles. These lie in different blocks of the file.
  for (const unsigned cycle : {2'980'005, 2'990'005, 2'999'995}) {
    CHECK(tail.number("model.retire_rd_value", cycle) == cycle / 10 + 1);
    CHECK(tail.text("model.instruction", cycle) == "br _start");
  }
  const Trace window = trace_of(shell, command + " --window 2500000:2500010", 4);
  CHECK(window.number("model.retire_rd_value", 2'500'005) == 250'001);
}

TEST_CASE("a window by event runs from a call's fetch to its return") {
  const auto [window, from, to] = GENERATE(table<std::string, std::uint64_t, std::uint64_t>(
      {{"double", 5, 20}, {"double@2", 40, 55}, {"double@3", 70, 85}, {"quadruple@1", 25, 85}}));
  const Shell shell;
  const Trace trace = trace_of(shell, "n2sim cosim --window " + window + kExample);
  CHECK(trace.start() == 10 * from);
  CHECK(trace.end == 10 * (to + 1));
}

TEST_CASE("without its lanes, a trace is the same numbers in standard VCD") {
  const Shell shell;
  const Trace full = trace_of(shell, "n2sim cosim --core f" + kExample);
  const Trace bare = trace_of(shell, "n2sim cosim --core f --no-lanes" + kExample, 0, "w.vcd");
  CHECK(bare.has("rtl.retire_pc"));
  CHECK(bare.difference_from(full).empty());
  CHECK_THAT(shell.read("w.vcd"), !Contains("$var string"));
  CHECK_THAT(shell.read("w.gtkw"), Contains("rtl.instr_address[31:0]") && !Contains("subroutine"));
}

TEST_CASE("the layout of a divergence has the differing signal of each side together") {
  const Shell shell;
  trace_of(shell, "PLANTED=wrong_byte_lane n2sim-planted cosim" + kPlanted, 1);
  CHECK_THAT(shell.read("w.gtkw"), Contains("[timestart] 170\n"));  // 17 cycles, up to the end
  CHECK_THAT(shell.read("w.sucl"),
             Contains("variable_add model.data_byteenable\nvariable_add rtl.data_byteenable\n"));
}

TEST_CASE("the internals are those of the same run") {
  const auto [core, top] = GENERATE(table<std::string, std::string>(
      {{"step", "step_core"}, {"e", "step_core"}, {"f", "pipe_core"}}));
  const Shell shell;
  const Trace trace = trace_of(shell,
                               "n2sim cosim --internals --wait-states random --random-state "
                               "--window 12: --core " +
                                   core + kExample);
  const std::string scope = "internals." + top + ".";
  CHECK(trace.names.size() > 400);
  for (std::uint64_t cycle = 12; 10 * cycle < trace.end; ++cycle) {
    CAPTURE(core, cycle);
    CHECK(trace.number(scope + "u_register_file.registers_q_31", cycle) ==
          trace.number("model.r31_ra", cycle));
    CHECK(trace.number(scope + "data_write_o", cycle) == trace.number("model.data_write", cycle));
  }
  CHECK(trace.number(scope + "u_register_file.registers_q_2", trace.end / 10 - 1) == 168);
}

TEST_CASE("a trace is whole after a fault, and marks it") {
  const Shell shell;
  const Trace trace = trace_of(shell, "n2sim cosim" + shared_file("calls/nested_unsaved.s"), 3);
  CHECK(trace.end == 460);  // B's ret is the ninth instruction
  CHECK(trace.text("bench.subroutine", 45) == "B+0x4");
  CHECK(markers_of(shell).back() == "lost-return-address at 45");
}

TEST_CASE("every fault is marked, however many calls lie between") {
  const Shell shell;
  shell.write("a.s", R"(
_start: call spoil
        movi r8, 40
1:      call leaf
        subi r8, r8, 1
        bne r8, zero, 1b
        trap
spoil:  movi r16, 1
leaf:   ret
)");
  trace_of(shell, "n2sim run a.s", 3);
  const std::vector<std::string> markers = markers_of(shell);
  CHECK(markers.size() == 25);  // of 26, one ret shares its cycle with a fault
  CHECK(std::ranges::count(markers, "register-not-restored at 15") == 1);
  CHECK(markers.back() == "unhandled-exception at 825");  // 4 + 40 * 4 + 1 instructions
}

TEST_CASE("a long run keeps a finding that it went on from, and one marker names all of a cycle") {
  const Shell shell;
  shell.write("a.s", R"(
_start: call wait
        call spoil
        call wait
        break
wait:   movi r8, 3000
1:      subi r8, r8, 1
        bne r8, zero, 1b
        ret
spoil:  movi r16, 1
        subi sp, sp, 4
        ret
)");
  const Outcome outcome = shell.run("n2sim run a.s --wave w.fst --wave w.txt");
  // The ret is instruction 6,007.
  CHECK_THAT(outcome.out, Contains("waveform of cycles 12035 to 32035 only") &&
                              Contains("diagram of cycles 29945 to 30045 only"));
  CHECK(std::ranges::count(markers_of(shell), "stack-unbalanced, register-not-restored at 30035") ==
        1);
  CHECK_THAT(shell.read("w.gtkw"), !Contains("ret from spoil"));
}

TEST_CASE("a trace is whole after Ctrl-C, in the run or in the replay") {
  const std::string file = GENERATE("w.fst", "w.vcd");
  const Shell shell;
  shell.write("a.s", "_start: movia r8, 0xff201000\nmovi r9, 10\nstwio r9, 0(r8)\n1: nop\nbr 1b\n");
  // The first line is n2sim's process id.
  const auto interrupt = [&](const std::string& options, const std::string& wait) {
    return shell.run("rm -f *.fst *.vcd; { TMPDIR=$PWD sh -c 'echo $$; exec n2sim run a.s --wave " +
                     file + options + "'; echo \"status $?\"; } | { read -r pid; " + wait +
                     "; kill -INT $pid; cat; }");
  };
  CHECK_THAT(interrupt(" --max-cycles 0", "read -r printed").out, Contains("status 130"));
  const Trace tail(shell, file);
  CHECK(tail.number("bench.cycle", tail.end / 10 - 1) == tail.end / 10 - 1);

  const std::string from = GENERATE("0", "1");  // written as the run goes, and by a replay
  const Outcome outcome =
      interrupt(" --max-cycles 20000000 --window " + from + ":",
                "until find . -size +16k | grep -q . || ! kill -0 $pid; do :; done");
  CHECK_THAT(outcome.out, Contains(from == "0" ? "status 130" : "cut short by Ctrl-C"));
  const Outcome end =
      shell.run((file == "w.fst" ? "fst2vcd" : "cat") + (" " + file) + " | tail -n 1");
  const std::string last = outcome.out.substr(outcome.out.find("cycles " + from + " to ") + 12);
  CHECK(end.out == "#" + std::to_string(10 * (std::stoull(last) + 1)) + "\n");
}

TEST_CASE("a waveform that cannot be made is an error, and leaves no file") {
  const auto [script, message] = GENERATE(table<std::string, std::string>({
      {"n2sim cosim --wave no/w.fst", "no/w.fst"},
      {"n2sim cosim --wave w.fst --wave w.fst", "two outputs"},
      {"ln -s /dev/full full.fst; n2sim cosim --wave full.fst", "No space left"},
      {"ln -s /dev/full full.vcd; n2sim cosim --wave full.vcd", "No space left"},
      {"ln -s /dev/full full.svg; n2sim cosim --wave full.svg", "No space left"},
      {"trap '' XFSZ; ulimit -f 4; n2sim cosim --wave w.fst", "File too large"},
      {"ln -s /dev/full f.vcd; n2sim cosim --wave f.vcd --window 0: --wait-states 999", "No space"},
      {"trap '' XFSZ; ulimit -f 4; n2sim cosim --wave w.fst --window 0: --wait-states 9999",
       "cannot build the FST file in the temporary folder ($TMPDIR): File too large\n"},
      {"TMPDIR=nowhere n2sim cosim --wave w.fst", "($TMPDIR): No such file"},
      {"n2sim cosim --wave w.fst --window 91:", "stopped in cycle 90"},
      {"n2sim cosim --wave w.fst --window 12", "FROM:TO"},
      {"n2sim cosim --wave w.fst --window treble", "no symbol 'treble'"},
      {"n2sim cosim --wave w.fst --window double@0", "from 1"},
      {"n2sim cosim --wave w.fst --window double@4", "it made 3"},
      {"n2sim cosim --wave w.svg --wait-states 200 --window 0:", "a diagram holds 2000"},
      {"n2sim cosim --window double", "--window needs"},
      {"n2sim cosim --wave w.txt --open", "--open needs"},
      {"n2sim cosim --wave w.svg --internals", "--internals needs --wave"},
      {"n2sim run --wave w.fst --internals", "--internals needs the RTL"},
  }));
  CAPTURE(script);
  const Shell shell;
  const Outcome outcome = shell.run(script + kExample);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains(message));
  CHECK(shell.run("find . -type f -name '[a-z]*'").out.empty());
}

TEST_CASE("the option --open gives the viewer its file as one argument") {
  const Shell shell;
  shell.write("bin/gtkwave", "#!/bin/sh\necho \"$# $1\" >seen\n");
  const Outcome outcome = shell.run(
      "chmod +x bin/gtkwave; mkfifo seen; PATH=$PWD/bin:$PATH n2sim cosim -q --open "
      "--wave './-a $(b); c.fst'" +
      kExample + " && timeout 20 cat seen");
  CHECK_THAT(outcome.out, Catch::StartsWith("1 /") && Catch::EndsWith("/-a $(b); c.gtkw\n"));

  const Outcome missing =
      shell.run("n=$(command -v n2sim); PATH=$PWD $n cosim --open --wave w.fst" + kExample);
  CHECK(missing.status == 0);
  CHECK_THAT(missing.err, Contains("cannot start gtkwave"));
}

}  // namespace n2sim::test
