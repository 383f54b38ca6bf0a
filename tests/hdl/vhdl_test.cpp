#include "testbench/hdl/confinement.h"
#include "testbench/hdl/vhdl/entities.h"
#include "tests/hdl/workshop.h"

namespace n2sim::test {
namespace {

constexpr std::string_view kLibraries = "library ieee; use ieee.std_logic_1164.all; ";

std::string vhdl(std::string_view text) { return std::string(kLibraries).append(text); }

constexpr std::string_view kSummer = R"(use ieee.std_logic_unsigned.all; use work.sizes.all;
entity Summer is
  generic (W : integer := 8);
  port (CLK : in std_logic; step : in std_logic_vector(W - 1 downto 0);
        sum, later : buffer std_logic_vector(W - 1 downto 0) := (others => '0');
        odd : out std_logic_vector(0 to ODD_BITS - 1));
end;
architecture rtl of Summer is
  component adder port (a, b : in std_logic_vector; y : out std_logic_vector); end component;
  signal total : std_logic_vector(W - 1 downto 0);
  signal default : std_logic;  -- a name in VHDL-93 only
begin
  add : adder port map (sum, step, total);
  later <= total;
  odd <= "1UXHLZ";
  process (clk) begin
    if clk'event and clk = '1' then sum <= later after 2 ns; end if;
  end process;
end;)";

constexpr std::string_view kAdder = R"(use ieee.std_logic_unsigned.all;
entity adder is port (a, b : in std_logic_vector; y : out std_logic_vector); end;
architecture rtl of adder is begin y <= a + b after 1 ns; end;)";

constexpr std::string_view kWayward = R"(use ieee.numeric_std.all; use std.textio.all;
entity wayward is port (clk : in std_logic; mode : in unsigned(7 downto 0); count, word : out integer := 0); end;
architecture rtl of wayward is
  signal ring : std_logic := '0';
  type words is array (0 to 3) of integer;
begin
  process (all) begin if mode = 1 then ring <= not ring; end if; end process;
  process (clk)
    file f : text; variable l : line; variable n : integer := 0; variable small : words;
  begin
    if rising_edge(clk) then
      count <= count + 1;
      case to_integer(mode) is
        when 2 => std.env.finish;
        when 3 => assert false report "bad state";
        when 4 => loop n := 1 - n; end loop;
        when 5 => loop report "again"; end loop;
        when 6 => small(count + 7) := 1;
        when 7 => loop l := new string(1 to 1000000); end loop;
        when 8 => file_open(f, "data.txt"); readline(f, l); read(l, n); word <= n; report "read it";
        when 9 => file_open(f, "../outside.txt");
        when 10 => file_open(f, "written.txt", write_mode);
        when others => null;
      end case;
    end if;
  end process;
end;)";

// Without Landlock, a design that declares a file is refused as a whole.
void trust_if_unconfined(Workshop& shop) { shop.options.limits.trusted = !hdl::can_confine(); }

TEST_CASE("VHDL is clocked through its ports, from files in any order") {
  Workshop shop;
  shop.give("summer.vhd", vhdl(kSummer));
  shop.give("adder.vhdl", vhdl(kAdder));
  shop.give("sizes.vhd",
            "-- \xe2\x80\x94\npackage sizes is constant ODD_BITS : integer := 6; end;");
  shop.give("bench.vhd", "entity bench is end; architecture a of bench is begin no good end;");
  shop.sources.parameters = {"W=12"};
  const auto design = shop.load();
  CHECK(design->top() == "summer");
  CHECK(design->ports().size() == 5);
  CHECK(design->ports().at(design->find_port("Sum").value()).width == 12);

  Clocked core(design);
  Clocked open(design, {.internals = true});
  core["step"] = 0x1801;
  core->settle();
  CHECK(core["later"] == 0x801);
  CHECK(core["sum"] == 0);
  core->rise();
  core->cycle();
  CHECK(core["sum"] == 2);
  CHECK(core["odd"] == 0b100100);
  CHECK(core.unknown("odd") == 0b011001);
  CHECK(core.unknown("sum") == 0);

  open["step"] = 3;
  open->cycle();
  CHECK(open.signal("summer.add.y") == 6);
  CHECK(Clocked(design)["sum"] == 0);
  CHECK(status_of(in_fork([&] {
          Clocked forked(design);
          forked["step"] = 7;
          forked->cycle();
          return forked["sum"] == 7;
        })) == 0);
  core->cycle();
  CHECK(core["sum"] == 0x803);
}

TEST_CASE("VHDL that stops, hangs or passes a limit fails, and the next instance runs") {
  Workshop shop;
  shop.give("wayward.vhd", vhdl(kWayward));
  trust_if_unconfined(shop);
  shop.options.limits.cycle_seconds = 0.2;
  const auto design = shop.load();
  check_failure(design, 1, FailureKind::unsettled, "never settles");
  check_failure(design, 2, FailureKind::finished, "finish");
  check_failure(design, 3, FailureKind::assertion, "wayward.vhd:15: bad state");
  check_failure(design, 4, FailureKind::hung, "hangs inside one cycle");
  check_failure(design, 5, FailureKind::hung, "hangs inside one cycle");
  check_failure(design, 6, FailureKind::crashed, "wayward.vhd:18");
  Clocked failing(design);
  failing["mode"] = 3;
  failing.failure_within(1);
  CHECK_THAT(failing->take_output(), Catch::EndsWith("bad state\n"));

  shop.options.limits.cycle_seconds = 20;
  shop.options.limits.memory_bytes = 400 << 20;
  check_failure(shop.load(), 7, FailureKind::over_limit, "400 MiB");
  shop.options.limits.run_seconds = 0.1;
  check_failure(shop.load(), 0, FailureKind::over_limit, "--rtl-time-limit", 100'000'000);
}

TEST_CASE("VHDL reads files beside its sources, and no others, and writes none") {
  Workshop shop;
  shop.give("wayward.vhd", vhdl(kWayward));
  shop.put("data.txt", "1234\n");
  shop.write("outside.txt", "5678\n");
  if (!hdl::can_confine()) {
    CHECK_THAT(shop.error(), Contains("no Landlock"));
    return;
  }
  const auto design = shop.load();
  Clocked core(design);
  core["mode"] = 8;
  core->cycle();
  CHECK(core["word"] == 1234);
  CHECK_THAT(core->take_output(),
             Contains("wayward.vhd:20") && Contains("read it") && !Contains("VPI"));
  check_failure(design, 9, FailureKind::file_access, "outside.txt");
  check_failure(design, 10, FailureKind::file_access, "written.txt");
  CHECK(!exists(shop.path() / "core/written.txt"));
}

TEST_CASE("VHDL that declares a file is refused where GHDL cannot be confined") {
  Workshop shop;
  shop.give("wayward.vhd", vhdl(kWayward));
  hdl::SourceSet sources(shop.sources);
  CHECK_THROWS_WITH(hdl::outline_vhdl(sources, false, false),
                    Contains("wayward.vhd:9:5") && Contains("no Landlock"));
}

TEST_CASE("VHDL that cannot be used is an error at the user's own line") {
  const auto [inside, body, words] = GENERATE(table<std::string, std::string, std::string>({
      {"", "\tq <= missing;", "e.vhd:4:7: error: no declaration for \"missing\""},
      {"", "q <= clk", "e.vhd:4"},
      {"component gone port (a : in std_logic); end component;", "u : gone port map (clk);",
       "not bound: none of the given files has"},
      {"procedure p is begin end; attribute FOREIGN of p : procedure is \"VHPIDIRECT getpid\";", "",
       "e.vhd:3:37: error: a foreign subprogram"},
  }));
  Workshop shop;
  shop.give("e.vhd", vhdl("entity e is port (clk : in std_logic; q : out std_logic); end;\n") +
                         "architecture a of e is\n" + inside + " begin\n" + body + "\nend;\n");
  CHECK_THAT(shop.error(), Contains(words));
}

TEST_CASE("VHDL that hangs before its first cycle fails") {
  Workshop shop;
  shop.give("e.vhd", R"(entity e is port (q : out integer); end; architecture a of e is
    function f return integer is begin loop end loop; return 0; end;
    constant c : integer := f; begin q <= c; end;)");
  shop.options.limits.cycle_seconds = 0.03;
  CHECK_THROWS_WITH(shop.load(), Contains("hangs before its first cycle"));
}

}  // namespace
}  // namespace n2sim::test
