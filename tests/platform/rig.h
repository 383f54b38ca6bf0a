// A board's devices with a console and a clock, driven as a program would drive them.
#pragma once

#include <stdexcept>
#include <string>

#include "sc_model/platform/devices.h"
#include "testbench/board/script_reader.h"

namespace n2sim::test {

inline constexpr Address kOldIo = 0x1000'0000;
inline constexpr Address kNewIo = 0xff20'0000;

struct Rig {
  // `events` is the inside of a script's list of events.
  explicit Rig(std::string_view board = "default", const std::string& events = "")
      : devices(*board_named(board), parse_input_script("version = 1\nevent = [" + events + "]",
                                                        "rig.toml", *board_named(board))) {}

  Word read(Address address) { return devices.read(address, 0xf, now, console).value(); }
  void write(Address address, Word data, unsigned byteenable = 0xf) {
    if (!devices.write(address, data, byteenable, now, console))
      throw std::out_of_range("unmapped");
  }

  // Advances only at events, as the bench does, and gives the interrupt lines.
  Word run_to(Cycle cycle) {
    while (devices.next_event() <= cycle) devices.advance(devices.next_event(), console);
    now = cycle;
    return devices.irq();
  }

  void type(std::string_view text) {
    console.type(text);
    devices.advance(now, console);
  }

  Devices devices;
  Console console;
  Cycle now = 0;
};

}  // namespace n2sim::test
