#include "testbench/board/panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace n2sim {
namespace {

constexpr auto kDeviceNames = std::to_array<std::string_view>(
    {"red_leds", "green_leds", "hex_low", "hex_high", "switches", "keys", "ps2", "second_ps2",
     "jtag_uart", "timer", "second_timer", "pixel_controller", "character_controller", "led_matrix",
     "uart", "timer", "buttons"});
static_assert(kDeviceNames.size() == kDeviceCount);

struct Shape {
  Word segments;  // a to g, from bit 0
  char character;
};

// Courses draw 6, 7 and 9 both with and without a tail.
constexpr auto kShapes = std::to_array<Shape>(
    {{0x3f, '0'}, {0x06, '1'}, {0x5b, '2'}, {0x4f, '3'}, {0x66, '4'}, {0x6d, '5'}, {0x7d, '6'},
     {0x07, '7'}, {0x27, '7'}, {0x7f, '8'}, {0x6f, '9'}, {0x67, '9'}, {0x77, 'A'}, {0x7c, 'b'},
     {0x39, 'C'}, {0x58, 'c'}, {0x5e, 'd'}, {0x79, 'E'}, {0x71, 'F'}, {0x3d, 'G'}, {0x76, 'H'},
     {0x74, 'h'}, {0x30, 'I'}, {0x04, 'i'}, {0x10, 'i'}, {0x1e, 'J'}, {0x38, 'L'}, {0x37, 'N'},
     {0x54, 'n'}, {0x5c, 'o'}, {0x73, 'P'}, {0x50, 'r'}, {0x78, 't'}, {0x3e, 'U'}, {0x1c, 'u'},
     {0x6e, 'y'}, {0x40, '-'}, {0x08, '_'}, {0x48, '='}, {0x00, ' '}});

bool hex_touched(const Devices& devices) {
  return devices.touched(Device::hex_low) || devices.touched(Device::hex_high);
}

// As the digits stand on the board, with HEX0 last.
std::string hex_text(const Devices& devices) {
  std::string text;
  for (unsigned digit = devices.board().hex_digits; digit-- > 0;) {
    const auto* shape =
        std::ranges::find(kShapes, devices.hex_segments(digit) & 0x7f, &Shape::segments);
    text += shape == kShapes.end() ? '?' : shape->character;
  }
  return text;
}

char lamp(bool lit) { return lit ? '*' : '.'; }

std::string led_line(std::string_view label, Word value, unsigned count) {
  std::string lamps;
  for (unsigned led = count; led-- > 0;) lamps += lamp(value >> led & 1);
  return fmt::format("{:<12}{}  {:#x}\n", label, lamps, value);
}

std::string hex_line(const Devices& devices) {
  std::string line = fmt::format("{:<12}[{}]  segments", "displays", hex_text(devices));
  for (unsigned digit = devices.board().hex_digits; digit-- > 0;)
    line += fmt::format(" {:02x}", devices.hex_segments(digit));
  return line + '\n';
}

std::string matrix_lines(const Devices& devices) {
  std::string lines;
  for (unsigned row = 0; row < kLedMatrixRows; ++row) {
    lines += fmt::format("{:<12}", row == 0 ? "LEDs" : "");
    for (unsigned column = 0; column < kLedMatrixColumns; ++column)
      lines += lamp(devices.led_matrix_lit(column, row));
    if (row < kLedMatrixWords) lines += fmt::format("  {:#010x}", devices.led_matrix_word(row));
    lines += '\n';
  }
  return lines;
}

}  // namespace

std::string panel_text(const Devices& devices) {
  const Board& board = devices.board();
  std::string text;
  if (devices.touched(Device::red_leds))
    text += led_line("red LEDs", devices.red_leds(), board.red_leds);
  if (devices.touched(Device::green_leds))
    text += led_line("green LEDs", devices.green_leds(), board.green_leds);
  if (hex_touched(devices)) text += hex_line(devices);
  if (devices.touched(Device::epfl_leds)) text += matrix_lines(devices);
  return text;
}

nlohmann::ordered_json panel_json(const Devices& devices) {
  nlohmann::ordered_json panel{{"name", devices.board().name},
                               {"touched", nlohmann::ordered_json::array()}};
  for (std::size_t i = 0; i < kDeviceCount; ++i) {
    if (devices.touched(static_cast<Device>(i))) panel["touched"].push_back(kDeviceNames[i]);
  }
  if (devices.touched(Device::red_leds)) panel["red_leds"] = devices.red_leds();
  if (devices.touched(Device::green_leds)) panel["green_leds"] = devices.green_leds();
  if (hex_touched(devices)) {
    panel["hex_text"] = hex_text(devices);
    for (unsigned digit = 0; digit < devices.board().hex_digits; ++digit)
      panel["hex_segments"].push_back(devices.hex_segments(digit));
  }
  if (devices.touched(Device::epfl_leds)) {
    for (unsigned word = 0; word < kLedMatrixWords; ++word)
      panel["led_matrix"].push_back(devices.led_matrix_word(word));
  }
  return panel;
}

std::vector<std::string_view> scriptable_inputs_used(const Devices& devices) {
  std::vector<std::string_view> names;
  for (const Device device :
       {Device::switches, Device::keys, Device::ps2, Device::second_ps2, Device::epfl_buttons}) {
    if (devices.touched(device)) names.push_back(kDeviceNames[static_cast<std::size_t>(device)]);
  }
  return names;
}

}  // namespace n2sim
