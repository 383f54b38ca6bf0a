// The maps, and the devices as a whole.
#include <algorithm>

#include "tests/platform/rig.h"
#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

using Outlook = Devices::Outlook;

TEST_CASE("no board's regions overlap each other or the debug module") {
  CHECK(boards().front().name == "default");
  CHECK(board_named("de3") == nullptr);
  for (const Board& board : boards()) {
    CAPTURE(board.name);
    CHECK(board_named(board.name) == &board);
    CHECK(board.stack_top == board.ram.front().end());
    CHECK(board.ram.front().contains(board.reset_vector));
    CHECK(board.ram.front().contains(board.exception_vector));
    for (const Region& ram : board.ram) CHECK((ram.base | ram.size) % Page::kBytes == 0);

    std::vector<Region> regions = board.ram;
    regions.push_back({0x0a00'0000, 0x1000});
    for (const DeviceBlock& block : board.blocks) regions.push_back(block.region);
    std::ranges::sort(regions, {}, &Region::base);
    for (std::size_t i = 1; i < regions.size(); ++i) CHECK(regions[i - 1].end() <= regions[i].base);
  }
}

TEST_CASE("output ports are as wide as the board's") {
  const auto [board, address, bits] =
      GENERATE(table<const char*, Address, Word>({{"default", kOldIo, 0x3ffff},
                                                  {"de1-soc", kNewIo, 0x3ff},
                                                  {"de2-115", kOldIo + 0x10, 0x1ff},
                                                  {"de0", kOldIo + 0x10, 0x3ff},
                                                  {"de10-lite", kNewIo + 0x30, 0xffff},
                                                  {"de2-115", kNewIo + 0x30, 0xffff'ffff},
                                                  {"epfl", 0x2008, 0xffff'ffff},
                                                  {"epfl", 0x200c, 0xff}}));
  CAPTURE(board, address);
  Rig rig(board);
  rig.write(address, 0xffff'ffff);
  CHECK(rig.read(address) == bits);
  rig.write(address, 0, 0b0010);
  CHECK(rig.read(address) == (bits & 0xffff'00ff));
  CHECK_FALSE(rig.devices.first_unmodelled_access());
}

TEST_CASE("the default board has one set of devices at both bases") {
  Rig rig("default", "{cycle = 0, switches = 0x20001}");
  rig.write(kOldIo + 0x20, 0x1234);
  CHECK(rig.read(kNewIo + 0x20) == 0x1234);
  rig.write(kOldIo + 0x40, 0);
  CHECK(rig.read(kNewIo + 0x40) == 0x20001);
}

TEST_CASE("an offset that is not modelled reads 0, and an address in no block fails") {
  Rig rig("de10-lite");
  for (const Address address : {kNewIo + 0x100, kNewIo + 0xfffc}) {
    rig.write(address, 0xff);
    CHECK(rig.read(address) == 0);
  }
  CHECK(rig.devices.first_unmodelled_access() == kNewIo + 0x100);
  CHECK_FALSE(rig.devices.read(kOldIo, 0xf, 0, rig.console));
  CHECK_FALSE(rig.devices.write(kNewIo + 0x10000, 0, 0xf, 0, rig.console));
}

TEST_CASE("a copy carries on from where it was made") {
  Rig first("default", "{cycle = 10, ps2_bytes = 1}, {cycle = 20, ps2_bytes = 2}");
  first.run_to(10);
  Rig second = first;
  for (Rig* rig : {&first, &second}) {
    CHECK(rig->devices.events_left() == 1);
    CHECK(rig->read(kNewIo + 0x100) == 0x0001'8001);
    rig->run_to(20);
    CHECK(rig->read(kNewIo + 0x100) == 0x0001'8002);
  }
}

TEST_CASE("the outlook tells what a waiting program can hope for") {
  const auto [board, events, offset, data, line, expected] =
      GENERATE(table<const char*, const char*, Word, Word, unsigned, Outlook>({
          {"default", "", 0x2004, 0b0101, 0, Outlook::interrupt_will_come},
          {"default", "", 0x2004, 0b0110, 0, Outlook::nothing_armed},
          {"default", "", 0x2004, 0b0001, 0, Outlook::nothing_armed},
          {"default", "", 0x0058, 0b10, 1, Outlook::needs_absent_input},
          {"default", "{cycle = 9, tap = 0}", 0x0058, 0b10, 1, Outlook::needs_absent_input},
          {"default", "{cycle = 9, press = 1}", 0x0058, 0b10, 1, Outlook::interrupt_will_come},
          {"de1-soc", "{cycle = 9, press = 1}", 0x0058, 0b10, 1, Outlook::needs_absent_input},
          {"de1-soc", "{cycle = 9, tap = 1}", 0x0058, 0b10, 1, Outlook::interrupt_will_come},
          {"default", "{cycle = 9, tap = 1}", 0x0058, 0, 1, Outlook::nothing_armed},
          {"default", "", 0x1004, 1, 8, Outlook::needs_terminal},
          {"default", "", 0x1004, 2, 8, Outlook::interrupt_will_come},
          {"default", "{cycle = 9, type = 'a'}", 0x1004, 1, 8, Outlook::interrupt_will_come},
          {"default", "{cycle = 9, ps2_tap = 'a'}", 0x0104, 1, 7, Outlook::interrupt_will_come},
          {"default", "{cycle = 9, ps2_tap = 'a'}", 0x010c, 1, 23, Outlook::needs_absent_input},
      }));
  CAPTURE(board, events, offset, data);
  Rig rig(board, events);
  const Word enabled = Word{1} << line;
  rig.write(kNewIo + offset, data);
  CHECK(rig.devices.outlook(enabled, rig.console) == expected);
  CHECK(rig.devices.outlook(~enabled, rig.console) == Outlook::nothing_armed);
  CHECK((rig.run_to(100'000'000) == enabled) == (expected == Outlook::interrupt_will_come));
}

TEST_CASE("the outlook follows the terminal") {
  Rig rig;
  rig.write(kNewIo + 0x1004, 1);
  rig.console.type("a");
  rig.console.close_input();
  CHECK(rig.devices.outlook(0x100, rig.console) == Outlook::interrupt_will_come);
  rig.read(kNewIo + 0x1000);
  CHECK(rig.devices.outlook(0x100, rig.console) == Outlook::needs_absent_input);
}

}  // namespace
}  // namespace n2sim::test
