// Each device against its documented registers.
#include <random>
#include <set>

#include "tests/platform/rig.h"
#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

constexpr Address kKeys = kNewIo + 0x50;
constexpr Address kPs2 = kNewIo + 0x100;
constexpr Address kUart = kNewIo + 0x1000;
constexpr Address kTimer = kNewIo + 0x2000;
constexpr Address kPixels = kNewIo + 0x3020;

// The interval timer as hardware has it: a counter that moves on every cycle.
struct TickingTimer {
  Word period = 0;
  Word count = 0;
  Word mode = 0;
  bool running = false;
  bool timed_out = false;

  void tick() {
    if (!running || count-- != 0) return;
    count = period;
    timed_out = true;
    running = mode & 2;
  }

  void write(Word offset, Word data) {
    if (offset == 0) {
      timed_out = false;
    } else if (offset == 4) {
      mode = data;
      running = (data & 4) || (running && !(data & 8));
    } else {
      count = period = data;
      running = false;
    }
  }
};

TEST_CASE("a timer's period lasts the stored value plus one") {
  const auto [timer, line] = GENERATE(table<Address, Word>({{kTimer, 1}, {kTimer + 0x20, 4}}));
  Rig rig;
  rig.write(timer + 8, 0x0002);
  rig.write(timer + 12, 0x0001);
  rig.run_to(10);
  rig.write(timer + 4, 0b0111);
  CHECK(rig.run_to(10 + 0x10002) == 0);
  CHECK(rig.run_to(10 + 0x10003) == line);
  CHECK(rig.devices.next_event() == kNever);  // until the program clears TO
  rig.run_to(10 + 5 * 0x10003 + 1);
  rig.write(timer + 20, 0);
  CHECK(rig.read(timer + 16) == 1);
  CHECK(rig.read(timer + 20) == 1);
  rig.write(timer, 1);
  CHECK(rig.read(timer) == 0b10);
  CHECK(rig.devices.next_event() == 10 + 6 * 0x10003);
}

TEST_CASE("a timer starts with a period of 125 ms, and takes the largest one") {
  Rig rig("de1-soc");
  CHECK((rig.read(kTimer + 12) << 16 | rig.read(kTimer + 8)) == 12'499'999);
  rig.write(kTimer + 8, 0xffff'ffff);
  rig.write(kTimer + 12, 0xffff'ffff);
  CHECK(rig.read(kTimer + 8) == 0xffff);
  rig.write(kTimer + 4, 0b0101);
  CHECK(rig.devices.next_event() == Cycle{1} << 32);
}

TEST_CASE("the scheduled timer agrees with one that ticks") {
  std::mt19937 random(1);
  Rig rig;
  TickingTimer ticking;
  rig.write(kTimer + 8, 0);
  rig.write(kTimer + 12, 0);
  for (Cycle cycle = 1; cycle < 20'000; ++cycle) {
    ticking.tick();
    REQUIRE(rig.run_to(cycle) == (ticking.timed_out ? ticking.mode & 1 : 0));
    if (random() % 12 != 0) continue;
    rig.write(kTimer + 16, 0);
    REQUIRE(rig.read(kTimer + 16) == ticking.count);
    REQUIRE(rig.read(kTimer) == Word{ticking.running} * 2 + Word{ticking.timed_out});
    const auto offset = static_cast<Word>(random() % 3 * 4);
    const auto data = static_cast<Word>(random() % 16);
    rig.write(kTimer + offset, data);
    ticking.write(offset, data);
  }
}

TEST_CASE("edge capture is cleared by the board's rule") {
  const auto [board, base, written, left] =
      GENERATE(table<const char*, Address, Word, Word>({{"de1-soc", kNewIo, 0, 0b110},
                                                        {"de1-soc", kNewIo, 0b010, 0b100},
                                                        {"de0", kOldIo, 0, 0},
                                                        {"de0", kOldIo, 0b010, 0},
                                                        {"default", kNewIo, 0, 0},
                                                        {"default", kNewIo, 0b010, 0b100},
                                                        {"default", kOldIo, 0, 0},
                                                        {"default", kOldIo, 0b001, 0}}));
  CAPTURE(board, base, written);
  Rig rig(board, "{cycle = 5, tap = [1, 2], hold = 5}");
  CHECK(rig.run_to(10) == 0);
  rig.write(base + 0x58, 0b100);
  CHECK(rig.devices.irq() == 2);
  rig.write(base + 0x5c, written);
  CHECK(rig.read(base + 0x5c) == left);
  CHECK(rig.devices.irq() == (left != 0 ? 2 : 0));
}

TEST_CASE("a key's edge is its press or its release") {
  const auto [board, edge] =
      GENERATE(table<const char*, Cycle>({{"default", 100}, {"de1-soc", 200}}));
  Rig rig(board, "{cycle = 100, press = 3}, {after = 100, release = 3}");
  for (const Cycle cycle : {99, 100, 199, 200}) {
    rig.now = cycle;  // an access catches up by itself
    CHECK(rig.read(kKeys) == (cycle >= 100 && cycle < 200 ? 8 : 0));
    CHECK(rig.read(kKeys + 12) == (cycle >= edge ? 8 : 0));
  }
}

TEST_CASE("the JTAG UART passes bytes both ways") {
  Rig rig;
  CHECK(rig.read(kUart + 4) == 64 << 16);
  rig.write(kUart, 0x1234'5600 | 'o');
  rig.write(kUart, 'k', 0b0001);
  rig.write(kUart, 0x7800, 0b0010);
  CHECK(rig.console.transcript() == "ok");
  CHECK(rig.read(kUart + 4) == (64 << 16 | 0x400));
  rig.write(kUart + 4, 0x400);
  CHECK(rig.read(kUart + 4) == 64 << 16);
  CHECK_FALSE(rig.console.wants_input());

  CHECK(rig.read(kUart) == 0);
  CHECK(rig.console.wants_input());
  rig.type("a\xe9");
  CHECK(rig.read(kUart) == 0x0001'8061);
  CHECK(rig.read(kUart) == 0x0000'80e9);
  CHECK_FALSE(rig.console.wants_input());
  rig.type(std::string(100, 'x'));
  CHECK(rig.read(kUart) >> 16 == 63);
  CHECK(rig.console.available() == 99);
}

TEST_CASE("the JTAG UART interrupts for one character, and whenever it can send") {
  Rig rig;
  rig.write(kUart + 4, 1);
  CHECK(rig.console.wants_input());
  rig.type("a");
  CHECK(rig.devices.irq() == 0x100);
  CHECK((rig.read(kUart + 4) & 0x303) == 0x101);
  rig.read(kUart);
  CHECK(rig.devices.irq() == 0);
  CHECK(rig.console.wants_input());
  rig.write(kUart + 4, 2);
  CHECK(rig.devices.irq() == 0x100);
  CHECK((rig.read(kUart + 4) & 0x303) == 0x202);
}

TEST_CASE("the terminal is asked only after the script has typed") {
  Rig rig("default", "{cycle = 50, type = 'a'}");
  CHECK(rig.read(kUart) == 0);
  CHECK_FALSE(rig.console.wants_input());
  rig.run_to(50);
  CHECK(rig.read(kUart) == 0x8061);
  CHECK(rig.read(kUart) == 0);
  CHECK(rig.console.wants_input());
}

TEST_CASE("a PS/2 port counts the byte being read, and its keyboard answers") {
  Rig rig("de1-soc", "{cycle = 9, ps2_bytes = 0x1c, ps2_port = 1}");
  rig.write(kPs2, 0xff);
  CHECK(rig.devices.irq() == 0);
  rig.write(kPs2 + 4, 1);
  CHECK(rig.devices.irq() == 1 << 7);
  CHECK(rig.read(kPs2 + 4) == 0x101);
  CHECK(rig.read(kPs2) == 0x0002'80fa);
  CHECK(rig.read(kPs2) == 0x0001'80aa);
  CHECK(rig.devices.irq() == 0);
  CHECK(rig.read(kPs2) == 0);
  rig.write(kPs2 + 12, 1);
  CHECK(rig.run_to(9) == 1 << 23);
  CHECK(rig.read(kPs2 + 8) == 0x0001'801c);

  for (int i = 0; i < 300; ++i) rig.write(kPs2, 0xf4);
  for (Word left = 256; left > 0; --left) REQUIRE(rig.read(kPs2) >> 16 == left);
  CHECK(rig.read(kPs2) == 0);
}

TEST_CASE("the pixel buffers swap at the end of the frame") {
  constexpr Cycle kFrame = 100'000'000 / 60;
  Rig rig("de1-soc");
  CHECK(rig.read(kPixels + 4) == 0x0800'0000);
  CHECK(rig.read(kPixels + 8) == (240 << 16 | 320));
  CHECK(rig.read(kPixels + 12) == 0x0809'0f04);
  CHECK(rig.read(kPixels + 0x18) == (60 << 16 | 80));
  rig.run_to(kFrame + 7);
  rig.write(kPixels + 4, 0x0100'0000);
  rig.write(kPixels, 1);
  rig.run_to(2 * kFrame - 1);
  CHECK(rig.read(kPixels) == 0x0800'0000);
  CHECK((rig.read(kPixels + 12) & 1) == 1);
  rig.run_to(2 * kFrame);
  CHECK(rig.read(kPixels) == 0x0100'0000);
  CHECK(rig.read(kPixels + 4) == 0x0800'0000);
  CHECK((rig.read(kPixels + 12) & 1) == 0);
}

TEST_CASE("EPFL's timer and buttons") {
  Rig rig("epfl", "{cycle = 2000, press = 1}");
  rig.write(0x2024, 999);
  rig.write(0x2028, 0b1011);
  CHECK(rig.read(0x2028) == 0b11);
  CHECK(rig.run_to(999) == 0);
  CHECK(rig.read(0x2020) == 0);
  CHECK(rig.run_to(1000) == 1);
  CHECK(rig.read(0x202c) == 0b11);
  rig.write(0x202c, 0);
  rig.run_to(1100);
  rig.write(0x2028, 0b0111);

  CHECK(rig.read(0x2030) == 0b11111);
  CHECK(rig.run_to(2000) == 4);
  CHECK(rig.read(0x2020) == 899);
  CHECK(rig.read(0x2030) == 0b11101);
  CHECK(rig.read(0x2034) == 0b00010);
  rig.write(0x2034, 0);
  CHECK(rig.devices.irq() == 0);
}

TEST_CASE("EPFL's UART gives random numbers until it is used as a UART") {
  Rig rig("epfl");
  std::set<Word> low_bytes;
  for (int i = 0; i < 4000; ++i) low_bytes.insert(rig.read(0x2010) & 0xff);
  CHECK(low_bytes.size() == 256);

  for (const char character : {'h', 'i'}) {
    CHECK(rig.read(0x2018) == 0b10);
    rig.write(0x2014, character);
  }
  CHECK(rig.console.transcript() == "hi");
  CHECK(rig.read(0x2018) == 0b10);
  CHECK_FALSE(rig.console.wants_input());
  CHECK(rig.read(0x2018) == 0b10);
  CHECK(rig.console.wants_input());
  rig.write(0x201c, 1);
  rig.type("x");
  CHECK(rig.devices.irq() == 2);
  CHECK(rig.read(0x2010) == 'x');
  CHECK(rig.devices.irq() == 0);
  CHECK(rig.read(0x2010) == 'x');
}

}  // namespace
}  // namespace n2sim::test
