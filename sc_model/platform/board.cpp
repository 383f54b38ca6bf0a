#include "sc_model/platform/board.h"

#include <algorithm>

namespace n2sim {
namespace {

constexpr Word kKiB = 1024;
constexpr Word kMiB = 1024 * kKiB;
constexpr Word kMHz = 1'000'000;

// The University Program computers have the same offsets at an older and a newer base.
constexpr Region kOldIo{0x1000'0000, 64 * kKiB};
constexpr Region kNewIo{0xff20'0000, 64 * kKiB};

constexpr Placement kRedLeds{Device::red_leds, 0x0000};
constexpr Placement kGreenLeds{Device::green_leds, 0x0010};
constexpr Placement kHexLow{Device::hex_low, 0x0020};
constexpr Placement kHexHigh{Device::hex_high, 0x0030};
constexpr Placement kSwitches{Device::switches, 0x0040};
constexpr Placement kKeys{Device::keys, 0x0050, 4, 1};
constexpr Placement kPs2{Device::ps2, 0x0100, 2, 7};
constexpr Placement kSecondPs2{Device::second_ps2, 0x0108, 2, 23};
constexpr Placement kSecondPs2OfDe2{Device::second_ps2, 0x0108, 2, 17};
constexpr Placement kUart{Device::jtag_uart, 0x1000, 2, 8};
constexpr Placement kTimer{Device::timer, 0x2000, 6, 0};
constexpr Placement kSecondTimer{Device::second_timer, 0x2020, 6, 2};
constexpr Placement kPixelDma{Device::pixel_controller, 0x3020, 4};
constexpr Placement kCharacterDma{Device::character_controller, 0x3030, 4};

constexpr Address kPixelBase = 0x0800'0000;
constexpr Region kCharacterRam{0x0900'0000, 8 * kKiB};
constexpr FrameFormat kPixels320x240{kPixelBase, 320, 240, 9, 8, 2};
constexpr FrameFormat kPixels160x120{kPixelBase, 160, 120, 8, 7, 2};
constexpr FrameFormat kCharacters80x60{kCharacterRam.base, 80, 60, 7, 6, 1};

// No real board: all that any of them has, so that most course programs run with no option.
Board default_board() {
  const std::vector devices{kRedLeds,     kGreenLeds, kHexLow,      kHexHigh, kSwitches,
                            kKeys,        kPs2,       kSecondPs2,   kUart,    kTimer,
                            kSecondTimer, kPixelDma,  kCharacterDma};
  return {.name = "default",
          .ram = {{0, 64 * kMiB}, {kPixelBase, 2 * kMiB}, kCharacterRam},
          .stack_top = 64 * kMiB,
          .exception_vector = 0x20,
          .clock_hz = 50 * kMHz,
          .blocks = {{kNewIo, devices, EdgeClear::ones_or_all_for_0},
                     {kOldIo, devices, EdgeClear::all}},
          .red_leds = 18,
          .green_leds = 10,
          .hex_digits = 8,
          .switches = 18,
          .keys = 0b1111,
          .captured_edge = KeyEdge::press,
          .pixels = kPixels320x240,
          .characters = kCharacters80x60};
}

Board de1_soc() {
  const std::vector devices{kRedLeds,   kHexLow, kHexHigh, kSwitches,    kKeys,     kPs2,
                            kSecondPs2, kUart,   kTimer,   kSecondTimer, kPixelDma, kCharacterDma};
  return {
      .name = "de1-soc",
      .ram = {{0, 64 * kMiB}, {kPixelBase, 256 * kKiB}, kCharacterRam, {0x4000'0000, 1024 * kMiB}},
      .stack_top = 64 * kMiB,
      .exception_vector = 0x20,
      .clock_hz = 100 * kMHz,
      .blocks = {{kNewIo, devices, EdgeClear::ones}},
      .red_leds = 10,
      .hex_digits = 6,
      .switches = 10,
      .keys = 0b1111,
      .captured_edge = KeyEdge::release,
      .pixels = kPixels320x240,
      .characters = kCharacters80x60};
}

Board de10_lite() {
  const std::vector devices{kRedLeds, kHexLow, kHexHigh,     kSwitches, kKeys,
                            kUart,    kTimer,  kSecondTimer, kPixelDma, kCharacterDma};
  return {.name = "de10-lite",
          .ram = {{0, 64 * kMiB}, {kPixelBase, 64 * kKiB}, kCharacterRam},
          .stack_top = 64 * kMiB,
          .exception_vector = 0x20,
          .clock_hz = 100 * kMHz,
          .blocks = {{kNewIo, devices, EdgeClear::ones}},
          .red_leds = 10,
          .hex_digits = 6,
          .switches = 10,
          .keys = 0b11,
          .captured_edge = KeyEdge::release,
          .pixels = kPixels160x120,
          .characters = kCharacters80x60};
}

// The Media Computer at the old base, and the later DE2-115 Computer at the new one.
Board de2_115() {
  const std::vector media{kRedLeds, kGreenLeds,      kHexLow, kHexHigh, kSwitches, kKeys,
                          kPs2,     kSecondPs2OfDe2, kUart,   kTimer,   kPixelDma, kCharacterDma};
  std::vector later = media;
  later.push_back(kSecondTimer);
  return {
      .name = "de2-115",
      .ram = {{0, 128 * kMiB}, {kPixelBase, 2 * kMiB}, kCharacterRam},
      .stack_top = 128 * kMiB,
      .exception_vector = 0x20,
      .clock_hz = 50 * kMHz,
      .blocks = {{kOldIo, media, EdgeClear::all}, {kNewIo, later, EdgeClear::ones_or_all_for_0}},
      .red_leds = 18,
      .green_leds = 9,
      .hex_digits = 8,
      .switches = 18,
      .keys = 0b1111,
      .captured_edge = KeyEdge::release,
      .pixels = kPixels320x240,
      .characters = kCharacters80x60};
}

Board de0() {
  return {
      .name = "de0",
      .ram = {{0, 8 * kMiB}},
      .stack_top = 8 * kMiB,
      .exception_vector = 0x20,
      .clock_hz = 50 * kMHz,
      .blocks = {{kOldIo, {kGreenLeds, kHexLow, kSwitches, kKeys, kUart, kTimer}, EdgeClear::all}},
      .green_leds = 10,
      .hex_digits = 4,
      .switches = 10,
      .keys = 0b110,  // KEY0 is reset
      .captured_edge = KeyEdge::release};
}

Board epfl() {
  const std::vector<Placement> devices{{Device::epfl_leds, 0x00, 4},
                                       {Device::epfl_uart, 0x10, 4, 1},
                                       {Device::epfl_timer, 0x20, 4, 0},
                                       {Device::epfl_buttons, 0x30, 2, 2}};
  return {.name = "epfl",
          .ram = {{0, 8 * kKiB}},  // the ROM, then the RAM
          .stack_top = 8 * kKiB,
          .exception_vector = 4,
          .clock_hz = 50 * kMHz,
          .blocks = {{{0x2000, 0x40}, devices}},
          .keys = 0b11111,  // the game labs have a fifth button
          .captured_edge = KeyEdge::press};
}

// QEMU's nios2-generic-nommu machine, for which newlib's qemu-hosted.ld links.
Board qemu() {
  constexpr Address kBase = 0x1000'0000;
  return {.name = "qemu",
          // Code may copy more stack arguments than it was given (__builtin_apply). Above the top
          // of the stack QEMU reads zeros, so one more page is there.
          .ram = {{kBase, 128 * kMiB}, {kBase + 128 * kMiB, 4 * kKiB}, {0, 4 * kKiB}},
          .stack_top = kBase + 128 * kMiB,
          .reset_vector = kBase,
          .exception_vector = kBase + 0x20,
          .clock_hz = 50 * kMHz};
}

}  // namespace

bool Board::has(Device device) const {
  return std::ranges::any_of(blocks, [&](const DeviceBlock& block) {
    return std::ranges::find(block.devices, device, &Placement::device) != block.devices.end();
  });
}

std::span<const Board> boards() {
  static const std::vector kAll{default_board(), de1_soc(), de10_lite(), de2_115(),
                                de0(),           epfl(),    qemu()};
  return kAll;
}

const Board* board_named(std::string_view name) {
  const auto found = std::ranges::find(boards(), name, &Board::name);
  return found == boards().end() ? nullptr : &*found;
}

}  // namespace n2sim
