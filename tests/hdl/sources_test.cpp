#include "tests/hdl/workshop.h"

namespace n2sim::test {
namespace {

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char c : text) bytes += {c, '\0'};
  return bytes;
}

TEST_CASE("a list gives sources, includes, defines and parameters, in any encoding") {
  Workshop shop;
  shop.put("rtl/top.sv", as_utf16("`include \"base.svh\"\r\n"
                                  "module top #(P = 0) (output [15:0] q);\r\n"
                                  "  assign q = `BASE + `EXTRA + P + values::ONE;\r\nendmodule"));
  shop.put("rtl/spare.sv", "module spare(input a); endmodule\n");
  shop.put("my lib/values.sv", "\xef\xbb\xbfpackage values; localparam ONE = 1; endpackage");
  shop.put("headers/base.svh", "`define BASE 1000");
  shop.put("sim/more.f", "\"../my lib/values.sv\" -GP=20\n");
  shop.give("sim/all.f",
            "// the core\r\n+incdir+../headers +define+EXTRA=300\r\n"
            "..\\rtl\\top.sv ../rtl/spare.sv /* and */ -f more.f\r\n");
  CHECK_THAT(shop.error(), Contains("any of spare, top: choose one with --top"));
  shop.sources.top = "tip";
  CHECK_THAT(shop.error(), Contains("'tip'") && Contains("spare, top"));
  shop.sources.top = "top";
  const auto design = shop.load();
  CHECK(Clocked(design)["q"] == 1321);
  CHECK(design->files().size() == 6);
}

TEST_CASE("a list passes no option to a tool, and opens no other folder") {
  Workshop shop;
  shop.write("outside/notes.txt", "private words\n");
  shop.put("m.v", "`include \"notes.txt\"\n");
  shop.give("all.f", "m.v\n-CFLAGS -O0\n");
  CHECK_THAT(shop.error(), Contains("all.f:2: error: a list cannot hold '-CFLAGS'"));
  shop.put("all.f", "m.v +incdir+../outside\n");
  CHECK_THAT(shop.error(), Contains("refused") && !Contains("private words"));
  shop.put("all.f", "../outside/notes.txt\n");
  CHECK_THAT(shop.error(), Contains("neither Verilog nor VHDL"));
  shop.put("all.f", "-f ../outside/notes.txt\n");
  CHECK_THAT(shop.error(), Contains("must be named .f"));
  shop.put("all.f", "-f all.f\n");
  CHECK_THAT(shop.error(), Contains("without end"));
}

TEST_CASE("a folder that cannot be one design is an error that says why") {
  Workshop shop;
  shop.sources.paths = {shop.path() / "core"};
  CHECK_THAT(shop.error(), Contains("No such file"));
  shop.put("notes.txt", "");
  CHECK_THAT(shop.error(), Contains("no Verilog or VHDL"));
  shop.put("a.v", "module a(input x); endmodule\n");
  shop.put("old/a.v", "\nmodule a(input x); endmodule\n");
  CHECK_THAT(shop.error(), Contains("old/a.v:2:1: error: 'a' is defined twice"));
  shop.put("b.vhd", "");
  CHECK_THAT(shop.error(), Contains("one language"));
  create_symlink(shop.write("outside.v", ""), shop.path() / "core/link.v");
  CHECK_THAT(shop.error(), Contains("link.v: error: this is a link"));
  shop.sources.paths = {shop.path() / "core/named.v"};
  create_symlink(shop.write("notes.txt", "private words"), shop.sources.paths.front());
  CHECK_THAT(shop.error(), Contains("named.v: error: this is a link"));
}

TEST_CASE("a copy of our own RTL has its probe and its register file within reach") {
  Workshop shop;
  shop.sources = {.paths = {N2SIM_SOURCE_DIR "/rtl"}, .top = "step_core"};
  const auto design = shop.load();
  const auto core = design->start({.clock = design->find_port("clk_i").value()});
  CHECK(core->memory("u_register_file", "registers_q").size() == 32 * sizeof(std::uint32_t));
  core->pins()[design->find_port("boot_address_i").value()] = 0x1230;
  core->pins()[design->find_port("rst_i").value()] = 1;
  core->cycle();
  CHECK(core->pins()[design->find_port("pc_o").value()] == 0x1230);
}

}  // namespace
}  // namespace n2sim::test
