#include <csignal>

#include "tests/hdl/workshop.h"

namespace n2sim::test {
namespace {

constexpr std::string_view kAccumulator = R"(`timescale 1ps/1fs
module accumulator #(parameter W = 8) (
    input clk, input [W-1:0] step, output [W-1:0] next, output reg [W-1:0] sum,
    input [69:0] wide, output [69:0] wide_out, output reg [31:0] never_set, input register);
  reg [15:0] table_q[2:5];
  initial begin sum = 0; table_q[3] = 16'hbeef; end
  adder #(W) add(sum, step, next);
  assign wide_out = {6'h2a, ~wide[63:0]};
  always @(posedge clk) begin
    sum <= #3 next;
    if (register) begin never_set <= 0; $display("sum costs $%0d", sum); end
  end
endmodule
module adder #(parameter W = 1) (input [W-1:0] a, b, output [W-1:0] y);
  assign #1 y = a + b;
endmodule
module bench;
  integer log; reg clk; accumulator dut(.clk(clk));
  initial begin log = $fopen("log"); forever @(clk) #5 clk = !clk; end
endmodule
)";

constexpr std::string_view kUnruly = R"(module unruly(input clk, input [7:0] mode,
    output reg [31:0] count = 0, output ring, output [7:0] word);
  class node; int value; endclass
  node nothing; int hoard[$]; int spin; reg [7:0] rom[0:1];
  assign ring = mode == 1 ? !ring : 0;
  assign word = rom[1];
  always @(posedge clk) begin
    count <= count + 1;
    case (mode)
      2: $finish;
      3: $stop;
      4: assert (count == 99) else $error("count is %0d", count);
      5: while (mode == 5) spin = spin * 3 + 1;
      6: while (mode == 6) $display("again");
      7: nothing.value = 1;
      8: while (mode == 8) hoard.push_back(1);
      9: $readmemh("rom.hex", rom);
      10: $readmemh("../outside.hex", rom);
      11: $readmemh("link.hex", rom);
      12: $readmemh("absent.hex", rom);
      13: while (mode == 13) spin = 1;
    endcase
  end
endmodule
)";

std::string module_with(const std::string& body) {
  return "module m(input clk, output reg [7:0] q);\n" + body + "\nendmodule\n";
}

TEST_CASE("Verilog is clocked through its ports, whatever its timescale and delays") {
  Workshop shop;
  shop.give("a b.v", kAccumulator);
  shop.sources.parameters = {"W=12"};
  const auto design = shop.load();
  CHECK(design->top() == "accumulator");
  CHECK(design->ports().size() == 8);
  CHECK(design->ports().at(design->find_port("STEP").value()).width == 12);
  CHECK(design->ports().at(design->find_port("sum").value()).direction == hdl::Direction::output);

  Clocked core(design);
  Clocked other(design, {.random_seed = 5});
  core["step"] = 0x1801;  // one bit too wide
  core["wide"] = 0xff;
  core->settle();
  CHECK(core["next"] == 0x801);
  CHECK(core["sum"] == 0);
  CHECK(core["wide_out"] == ~hdl::Value{0xff});
  core->rise();
  CHECK(core["sum"] == 0x801);
  CHECK(core["never_set"] == 0);
  core["register"] = 1;
  core->cycle();
  CHECK(core["sum"] == 2);
  CHECK(core->take_output() == "sum costs $2049\n");
  CHECK(other["sum"] == 0);
  CHECK(other["never_set"] != 0);
  CHECK(other["never_set"] == Clocked(design, {.random_seed = 5})["never_set"]);

  Clocked open(design, {.internals = true});
  open["step"] = 3;
  open->cycle();
  CHECK(open.signal("accumulator.add.y") == 6);
  CHECK(open.signal("accumulator.table_q_3") == 0xbeef);
  CHECK(open.signal("accumulator.wide_out_from_bit_64") == 0x2a);
}

TEST_CASE("any input can be the clock, however many have edges") {
  Workshop shop;
  shop.give("m.v", R"(module m(input a, b, c, d, e, f, level, output [6:0] seen);
  reg [5:0] rose = 0;
  always @(posedge a) rose[0] <= 1;
  always @(posedge b) rose[1] <= 1;
  always @(posedge c) rose[2] <= 1;
  always @(posedge d) rose[3] <= 1;
  always @(posedge e) rose[4] <= 1;
  always @(posedge f) rose[5] <= 1;
  assign seen = {level, rose};
endmodule
)");
  const auto design = shop.load();
  const std::size_t seen = design->find_port("seen").value();
  hdl::Value expected = 1;
  for (const char* clock : {"a", "b", "c", "d", "e", "f", "level"}) {
    INFO(clock);
    const hdl::StartOptions options{.clock = design->find_port(clock).value()};
    const auto in_halves = design->start(options);
    in_halves->settle();
    CHECK(in_halves->pins()[seen] == 0);
    in_halves->rise();
    CHECK(in_halves->pins()[seen] == expected);
    const auto whole = design->start(options);
    whole->cycle();
    CHECK(whole->pins()[seen] == expected);
    expected *= 2;
  }
}

TEST_CASE("Verilog that stops, hangs or passes a limit fails, and the next instance runs") {
  Workshop shop;
  shop.give("unruly.sv", kUnruly);
  shop.put("rom.hex", "11 22\n");
  create_symlink(shop.write("outside.hex", "33 44\n"), shop.path() / "core/link.hex");
  shop.options.limits.cycle_seconds = 0.1;
  const auto design = shop.load();
  check_failure(design, 1, FailureKind::unsettled, "never settles");
  check_failure(design, 2, FailureKind::finished, "unruly.sv:10");
  check_failure(design, 2, FailureKind::finished, "$finish");
  check_failure(design, 3, FailureKind::finished, "$stop");
  check_failure(design, 4, FailureKind::assertion, "unruly.sv:12: count is 1");
  check_failure(design, 5, FailureKind::hung, "hangs inside one cycle");
  check_failure(design, 6, FailureKind::hung, "hangs inside one cycle");
  check_failure(design, 13, FailureKind::hung, "hangs inside one cycle");
  check_failure(design, 7, FailureKind::crashed, "Null pointer");
  check_failure(design, 10, FailureKind::file_access, "refused");
  check_failure(design, 11, FailureKind::file_access, "'link.hex'");
  check_failure(design, 12, FailureKind::file_access, "not in the given folders");

  Clocked core(design);
  core["mode"] = 9;
  core->cycle();
  CHECK(core["word"] == 0x22);
  CHECK(status_of(in_fork([&] {
          Clocked forked(design);
          forked["mode"] = 5;
          return forked.failure_within(1).kind() == FailureKind::hung;
        })) == 0);

  shop.options.limits = {.run_seconds = 0.1};
  check_failure(shop.load(), 0, FailureKind::over_limit, "--rtl-time-limit", 2'000'000'000);
  shop.options.limits = {.cycle_seconds = 20, .memory_bytes = 64 << 20};
  check_failure(shop.load(), 8, FailureKind::over_limit, "64 MiB");
}

TEST_CASE("Verilog that would run host code or touch files is refused at its line") {
  const auto [body, words] = GENERATE(table<std::string, std::string>({
      {R"(initial $system("true");)", "$system runs a command"},
      {R"(initial #1$system("true");)", "$system runs a command"},
      {R"(initial q = 'hf+$c8("1");)", "$c8 runs C++"},
      {"`define JOIN(a, b) a``b\ninitial `JOIN($sys, tem)(\"true\");", "$system runs a command"},
      {R"(integer f; initial f = $fopen("x", "w");)", "$fopen works on files"},
      {R"(reg r[2]; initial $writememh("x", r);)", "$writememh works on files"},
      {R"(import "DPI-C" function int getpid();)", "DPI calls C"},
      {"`systemc_header\n// nothing\n`verilog", "`systemc_header reaches"},
      {"initial $something_new;", "not known to be harmless"},
      {R"(`include "../outside.vh")", "outside the given folders"},
      {R"(`include "link.vh")", "outside the given folders"},
  }));
  Workshop shop;
  shop.give("m.sv", module_with(body));
  create_symlink(shop.write("outside.vh", "private words\n"), shop.path() / "core/link.vh");
  CHECK_THAT(shop.error(), Contains(words) && Contains("refused") && !Contains("private words") &&
                               Contains(body.starts_with("`define") ? "m.sv:3" : "m.sv:2"));
}

TEST_CASE("an include whose name a macro builds cannot leave the given folders") {
  Workshop shop;
  const std::string outside = shop.write("outside.vh", "private words\n");
  shop.give("m.sv", module_with("`define QUOTE(x) `\"x`\"\n`include `QUOTE(" + outside + ")"));
  CHECK_THAT(shop.error(), Contains("m.sv:3") && !Contains("private words"));
}

TEST_CASE("trusted Verilog may run host code, and its build is not used untrusted") {
  Workshop shop;
  shop.give("m.sv", module_with("always @(posedge clk) q <= $c8(\"6 * 7\");"));
  shop.options.limits.trusted = true;
  Clocked core(shop.load());
  core->cycle();
  CHECK(core["q"] == 42);
  shop.options.limits.trusted = false;
  CHECK_THAT(shop.error(), Contains("refused"));
}

TEST_CASE("Verilog that crashes its simulator fails, and the next instance runs") {
  Workshop shop;
  shop.give("m.sv", R"v(module m(input clk, input [7:0] mode, output reg [31:0] count = 0);
    always @(posedge clk) begin
      count <= count + 1;
      if (mode == 1) $c("*(volatile int*)8 = 1;");
      if (mode == 2) $c("abort();");
    end
  endmodule)v");
  shop.options.limits.trusted = true;
  const auto design = shop.load();
  check_failure(design, 1, FailureKind::crashed, "Segmentation fault");
  check_failure(design, 2, FailureKind::crashed, "Aborted");
  check_failure(design, 1, FailureKind::crashed, "Segmentation fault");
}

TEST_CASE("Verilator's errors name the user's file, line and column") {
  Workshop shop;
  shop.give("m.sv", module_with("`include \"inc/body.vh\""));
  shop.put("inc/body.vh", "\n  assign q = missing + 1;\n");
  CHECK_THAT(shop.error(), Contains("core/inc/body.vh:2:14: error: Can't find") &&
                               Contains("2 |   assign q = missing + 1;"));
  shop.put("inc/body.vh", "initial begin q = 0; @(clk) q = 1; end\n");
  CHECK_THAT(shop.error(), Contains("body.vh:1:22: error: a core cannot wait inside a block"));
  shop.put("inc/body.vh", "alu u(clk);\n");
  CHECK_THAT(shop.error(),
             Contains("body.vh:1:1: error: none of the given files has the module 'alu'"));
  shop.put("inc/body.vh", "\n`TYPO assign q = 1;\n");
  CHECK_THAT(shop.error(), Contains("body.vh:2:1: error: the macro `TYPO is not defined"));
  shop.put("inc/body.vh", "`include \"absent.vh\"\n");
  CHECK_THAT(shop.error(), Contains("body.vh:1") && Contains("absent.vh"));
}

TEST_CASE("a build is cached by content, and survives a kill and a second run at once") {
  Workshop shop;
  // The folder's name makes the text new to the cache.
  shop.give("m.v", "// " + shop.path().string() + "\n`include \"value.vh\"\n" +
                       module_with("wire logic = 1; always @* if (clk) q = `VALUE + logic;"));
  shop.put("value.vh", "`define VALUE 4\n");
  const auto gives = [&](hdl::Value value) {
    Clocked core(shop.load());
    core->cycle();
    return core["q"] == value;
  };
  const int killed = status_of(in_fork([&] {
    shop.options.progress = [](const std::string& step) {
      if (step == "compiling m") raise(SIGKILL);
    };
    return gives(5);
  }));
  CHECK(WIFSIGNALED(killed));
  const pid_t rival = in_fork([&] { return gives(5); });
  CHECK(gives(5));
  CHECK(status_of(rival) == 0);

  const auto cached = shop.load();
  CHECK(shop.steps.empty());
  REQUIRE(cached->warnings().size() == 1);
  CHECK_THAT(render(cached->warnings().front()), Contains("m.v:4") && Contains("Latch"));
  shop.put("value.vh", "`define VALUE 8\n");
  CHECK(gives(9));
  CHECK_THAT(shop.steps, Contains("compiling m"));
}

TEST_CASE("a build ends at its limits, and when interrupted") {
  Workshop shop;
  std::string doubling = "`define A0 x\n";
  for (int i = 1; i < 40; ++i) {
    const std::string inner = " `A" + std::to_string(i - 1);
    doubling.append("`define A" + std::to_string(i)).append(inner).append(inner) += '\n';
  }
  shop.give("m.sv", doubling + module_with("`A39"));
  CHECK_THAT(shop.error(), Contains("m.sv:42"));
  shop.put("m.sv", module_with("assign q = 77;"));
  shop.options.limits.build_seconds = 0.001;
  CHECK_THAT(shop.error(), Contains("took more than 0.001 s"));
  shop.options.limits = {};
  shop.options.interrupted = [] { return true; };
  CHECK_THROWS_AS(shop.load(), hdl::Interrupted);

  shop.options.interrupted = {};
  shop.put("m.sv",
           module_with(
               "reg [63:0] big[1 << 28]; always @(posedge clk) big[q] <= 1; assign q = big[3];"));
  shop.options.limits.memory_bytes = 1 << 30;
  CHECK_THAT(shop.error(), Contains("more than 1024 MiB"));
}

}  // namespace
}  // namespace n2sim::test
