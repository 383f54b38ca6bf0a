#include "testbench/board/script_reader.h"

#include "assembler/diagnostic.h"
#include "testbench/board/toml_text.h"
#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

using Kind = InputEvent::Kind;
using Catch::Matchers::StartsWith;

std::vector<InputEvent> parse(const std::string& text, std::string_view board = "default") {
  return parse_input_script(text, "in.toml", *board_named(board)).events();
}

std::string one_event(const std::string& body) { return "version = 1\n[[event]]\n" + body; }

TEST_CASE("a script's events are put in order of time") {
  const auto events = parse(R"(version = 1
    event = [{cycle = 500, tap = 2}, {cycle = 100, switches = 0b101}, {after = 20, type = "a\n"}])");
  REQUIRE(events.size() == 4);
  CHECK(std::tuple(events[0].cycle, events[0].switches) == std::tuple(100, 5));
  CHECK(std::tuple(events[1].cycle, events[1].bytes) == std::tuple(120, "a\n"));
  CHECK(std::tuple(events[2].cycle, events[2].kind, events[2].unit) ==
        std::tuple(500, Kind::press, 2));
  CHECK(std::tuple(events[3].cycle, events[3].kind) == std::tuple(10'500, Kind::release));
  CHECK(parse("version = 1").empty());
}

TEST_CASE("PS/2 keys are sent in scan code set 2") {
  const auto [actions, bytes] = GENERATE(table<std::string, std::string>(
      {{"ps2_press = ['W', 'a', 's', 'd']", "\x1d\x1c\x1b\x23"},
       {"ps2_press = ['1', '0', '/', '\\', 'space', 'F7']", "\x16\x45\x4a\x5d\x29\x83"},
       {"ps2_tap = 'up'", "\xe0\x75\xe0\xf0\x75"},
       {"ps2_type = \"?\\n\"", "\x12\x4a\xf0\x4a\xf0\x12\x5a\xf0\x5a"},
       {"ps2_release = 'z'\nps2_bytes = [8, 255]", "\xf0\x1a\x08\xff"}}));
  std::string sent;
  for (const InputEvent& event : parse(one_event("cycle = 1\n" + actions))) sent += event.bytes;
  CHECK(sent == bytes);
}

TEST_CASE("a script means the same however it was saved") {
  const std::string text = GENERATE(
      one_event("cycle = 1 # \xc3\xa9\ntype = '''\xc3\xa9\n'''\n"),
      one_event("cycle = 1 # \xe9\rtype = '''\xe9\r'''"),
      std::string(
          "\xef\xbb\xbfversion = 1\r\n[[event]]\r\ncycle = 1\r\ntype = '''\xc3\xa9\r\n'''\r\n"));
  CHECK(parse(text).at(0).bytes == "\xc3\xa9\n");
}

TEST_CASE("a mistake in a script is named with its place") {
  const auto [board, text, message] = GENERATE(table<const char*, std::string, std::string>({
      {"default", "", "1:1: error: a script must begin with 'version = 1'"},
      {"default", "version = 2", "1:11: error: only scripts of version 1"},
      {"default", "version = 1\n[[events]]", "2:3: error: unknown key 'events'"},
      {"default", "version = 1\n[event]", "2:1: error: events are a list"},
      {"default", "version = 1\nevent = [3]", "2:10: error: an event is a table"},
      {"default", one_event("cycle = = 1"), "3:9: error: "},
      {"default", one_event("cycle = 1\n  pres = 1"), "4:3: error: unknown key 'pres'"},
      {"default", one_event("tap = 1"), "2:1: error: this event has no time"},
      {"default", one_event("cycle = 1"), "2:1: error: this event does nothing"},
      {"default", one_event("cycle = -1\ntap = 1"), "3:9: error: 'cycle' takes a whole number"},
      {"default", one_event("cycle = 1e3\ntap = 1"), "3:9: error: 'cycle' takes a whole number"},
      {"default", one_event("cycle = 1\nafter = 1"), "4:9: error: give 'cycle' or 'after'"},
      {"default", one_event("cycle = 1\ntype = 5"), "4:8: error: 'type' takes text"},
      {"default", one_event("cycle = 1\ntap = []"), "4:7: error: the list of 'tap' is empty"},
      {"default", one_event("cycle = 1\npress = 1\nhold = 5"), "5:8: error: 'hold' goes only"},
      {"default", one_event("cycle = 1\nrelease = 1"), "4:11: error: key 1 is not held"},
      {"default", one_event("cycle = 1\ntap = 1\n[[event]]\nafter = 5\ntap = 1"),
       "7:7: error: key 1 is still held at cycle 6"},
      {"default", one_event("cycle = 1\nps2_tap = 'lefty'"), "4:11: error: no such key"},
      {"default", one_event("cycle = 1\nps2_type = '\xc3\xa9'"), "4:12: error: this text has a"},
      {"default", one_event("cycle = 1\nps2_bytes = [1, 256]"), "4:17: error: 'ps2_bytes' takes"},
      {"de10-lite", one_event("cycle = 1\ntap = 2"),
       "4:7: error: 'tap' takes a whole number from 0 to 1"},
      {"de10-lite", one_event("cycle = 1\nps2_tap = 'a'"),
       "4:11: error: the de10-lite board has no PS/2"},
      {"de1-soc", one_event("cycle = 1\nswitches = 1024"),
       "4:12: error: 'switches' takes a whole number from 0 to 1023"},
      {"de0", one_event("cycle = 1\ntap = 0"), "4:7: error: the de0 board has no key 0"},
      {"qemu", one_event("cycle = 1\ntype = 'a'"), "4:8: error: the qemu board has no UART"},
      {"default", "version = 1\na" + std::string(300, '.'),
       "2: error: a line may hold at most 256 dots"},
  }));
  CHECK_THROWS_WITH(parse(text, board), StartsWith("in.toml:" + message));
}

TEST_CASE("each faulty event is reported, with its line") {
  CHECK_THROWS_WITH(parse("version = 1\nevent = [\n{cycle = 1, tap = 4},\r\n{cycle = 2, tap = 5}]"),
                    "in.toml:3:19: error: 'tap' takes a whole number from 0 to 3\n"
                    "    3 | {cycle = 1, tap = 4},\n"
                    "      |                   ^\n"
                    "in.toml:4:19: error: 'tap' takes a whole number from 0 to 3\n"
                    "    4 | {cycle = 2, tap = 5}]\n"
                    "      |                   ^\n");
}

TEST_CASE("a script past the size limit is refused") {
  CHECK_THROWS_AS(parse("version = 1" + std::string(kMaxTomlBytes, '\n')), InputError);
}

}  // namespace
}  // namespace n2sim::test
