// The lab computers' memory maps, as data.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sc_model/platform/memory.h"

namespace n2sim {

enum class Device : std::uint8_t {
  red_leds,
  green_leds,
  hex_low,
  hex_high,
  switches,
  keys,
  ps2,
  second_ps2,
  jtag_uart,
  timer,
  second_timer,
  pixel_controller,
  character_controller,
  epfl_leds,
  epfl_uart,
  epfl_timer,
  epfl_buttons,
  none,
};
inline constexpr auto kDeviceCount = static_cast<std::size_t>(Device::none);

// What a write to the keys' edge-capture register clears.
enum class EdgeClear : std::uint8_t {
  all,
  ones,               // the bits written as 1
  ones_or_all_for_0,  // suits a program written for either of the other rules
};

enum class KeyEdge { press, release };

struct Placement {
  Device device = Device::none;
  Word offset = 0;  // in its block
  unsigned registers = 1;
  std::optional<unsigned> irq;
};

// An address range that belongs to devices. A device in two blocks is one device.
struct DeviceBlock {
  Region region;
  std::vector<Placement> devices;
  EdgeClear edge_clear = EdgeClear::all;
};

// A frame buffer in which (x, y) is element (y << x_bits) + x.
struct FrameFormat {
  Address base = 0;
  unsigned width = 0;
  unsigned height = 0;
  unsigned x_bits = 0;
  unsigned y_bits = 0;
  unsigned element_bytes = 0;
};

struct Board {
  std::string_view name;
  std::vector<Region> ram;  // the first holds the program; each is a whole number of pages
  Address stack_top = 0;
  Address reset_vector = 0;
  Address exception_vector = 0;
  Word clock_hz = 0;

  std::vector<DeviceBlock> blocks;
  unsigned red_leds = 0;
  unsigned green_leds = 0;
  unsigned hex_digits = 0;
  unsigned switches = 0;
  Word keys = 0;  // a bit for each key that a program can see
  KeyEdge captured_edge = KeyEdge::press;
  FrameFormat pixels;
  FrameFormat characters;

  bool has(Device device) const;
};

std::span<const Board> boards();  // the first is the default
const Board* board_named(std::string_view name);

}  // namespace n2sim
