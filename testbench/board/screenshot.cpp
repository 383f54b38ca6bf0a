#include "testbench/board/screenshot.h"

#include <png.h>

#include <stdexcept>

#include "testbench/board/font.h"

namespace n2sim {
namespace {

constexpr unsigned kWidth = 640;
constexpr unsigned kHeight = 480;

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
};

// Each field's top bits fill its low ones, so that full scale stays full scale.
Colour from_rgb565(Word pixel) {
  const auto widen = [&](unsigned shift, unsigned bits) {
    const Word field = pixel >> shift & low_bits(bits);
    return static_cast<std::uint8_t>(field << (8 - bits) | field >> (2 * bits - 8));
  };
  return {widen(11, 5), widen(5, 6), widen(0, 5)};
}

// The element under a point of the screen. A buffer outside RAM reads 0.
Word element_at(const FrameFormat& frame, const Memory& memory, unsigned x, unsigned y) {
  const unsigned column = x * frame.width / kWidth;
  const unsigned row = y * frame.height / kHeight;
  const Address address = frame.base + ((row << frame.x_bits) + column) * frame.element_bytes;
  if (!memory.contains(address)) return 0;
  return memory.word(address & ~Address{3}) >> address % 4 * 8 & low_bits(8 * frame.element_bytes);
}

Colour vga_at(const Devices& devices, const Memory& memory, unsigned x, unsigned y) {
  if (const auto text = devices.shown_characters()) {
    const auto character = static_cast<unsigned char>(element_at(*text, memory, x, y));
    if (glyph_has_dot(character, x % kGlyphSize, y % kGlyphSize)) return {0xff, 0xff, 0xff};
  }
  const auto pixels = devices.shown_pixels();
  return pixels ? from_rgb565(element_at(*pixels, memory, x, y)) : Colour{};
}

Colour led_matrix_at(const Devices& devices, unsigned x, unsigned y) {
  constexpr unsigned kCell = 48;
  constexpr unsigned kGap = 8;
  // These wrap round to large values in the left and top margins.
  const unsigned across = x - (kWidth - kLedMatrixColumns * kCell + kGap) / 2;
  const unsigned down = y - (kHeight - kLedMatrixRows * kCell + kGap) / 2;
  if (across / kCell >= kLedMatrixColumns || down / kCell >= kLedMatrixRows) return {};
  if (across % kCell >= kCell - kGap || down % kCell >= kCell - kGap) return {};
  return devices.led_matrix_lit(across / kCell, down / kCell) ? Colour{0xff, 0x30, 0x20}
                                                              : Colour{0x30, 0x30, 0x30};
}

void write_png(std::ostream& png, const std::vector<Colour>& picture) {
  png_image image{
      .version = PNG_IMAGE_VERSION, .width = kWidth, .height = kHeight, .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<char> bytes(size);
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.data(), 0, nullptr))
    throw std::runtime_error(std::string("cannot encode the screenshot: ") + image.message);
  png.write(bytes.data(), static_cast<std::streamsize>(size));
}

}  // namespace

bool has_display(const Board& board) {
  return board.has(Device::pixel_controller) || board.has(Device::epfl_leds);
}

void write_screenshot(std::ostream& png, const Devices& devices, const Memory& memory) {
  const bool matrix = devices.board().has(Device::epfl_leds);
  std::vector<Colour> picture;
  picture.reserve(std::size_t{kWidth} * kHeight);
  for (unsigned y = 0; y < kHeight; ++y) {
    for (unsigned x = 0; x < kWidth; ++x)
      picture.push_back(matrix ? led_matrix_at(devices, x, y) : vga_at(devices, memory, x, y));
  }
  write_png(png, picture);
}

}  // namespace n2sim
