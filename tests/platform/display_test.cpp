// The panel view and screenshots.
#include <png.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "testbench/board/font.h"
#include "testbench/board/panel.h"
#include "testbench/board/screenshot.h"
#include "tests/platform/rig.h"
#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

// A screenshot, decoded again.
class Picture {
 public:
  Picture(const Devices& devices, const Memory& memory) {
    std::ostringstream stream;
    write_screenshot(stream, devices, memory);
    const std::string file = stream.str();
    png_image image{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_memory(&image, file.data(), file.size()));
    REQUIRE(std::pair(image.width, image.height) == std::pair(640U, 480U));
    image.format = PNG_FORMAT_BGRA;
    REQUIRE(png_image_finish_read(&image, nullptr, pixels_.data(), 0, nullptr));
  }

  Word at(unsigned x, unsigned y) const { return pixels_[y * 640 + x] & 0xffffff; }

 private:
  std::vector<Word> pixels_ = std::vector<Word>(std::size_t{640} * 480);
};

void put(Memory& memory, Address address, const std::vector<std::uint8_t>& bytes) {
  memory.write(address, bytes);
}

TEST_CASE("the panel shows what the program touched") {
  Rig rig("de1-soc");
  CHECK(panel_text(rig.devices).empty());
  CHECK(panel_json(rig.devices).dump() == R"({"name":"de1-soc","touched":[]})");
  rig.write(kNewIo, 0x205);
  rig.write(kNewIo + 0x20, 0x01'40'7c'86);
  rig.write(kNewIo + 0x30, 0x5b);
  rig.read(kNewIo + 0x50);
  CHECK(panel_text(rig.devices) ==
        "red LEDs    *......*.*  0x205\n"
        "displays    [ 2?-b1]  segments 00 5b 01 40 7c 86\n");
  CHECK(panel_json(rig.devices).dump() ==
        R"({"name":"de1-soc","touched":["red_leds","hex_low","hex_high","keys"],"red_leds":517,)"
        R"("hex_text":" 2?-b1","hex_segments":[134,124,64,1,91,0]})");
  CHECK(scriptable_inputs_used(rig.devices) == std::vector<std::string_view>{"keys"});
}

TEST_CASE("EPFL's LEDs are a matrix with a byte for each column") {
  Rig rig("epfl");
  rig.write(0x2000, 0x0201);
  rig.write(0x2008, 0x8000'0000);
  CHECK(panel_text(rig.devices) ==
        "LEDs        *...........  0x00000201\n"
        "            .*..........  0x00000000\n"
        "            ............  0x80000000\n"
        "            ............\n"
        "            ............\n"
        "            ............\n"
        "            ............\n"
        "            ...........*\n");
  CHECK(panel_json(rig.devices)["led_matrix"].dump() == "[513,0,2147483648]");
  const Picture picture(rig.devices, Memory({}));
  CHECK(picture.at(50, 70) == picture.at(590, 410));
  CHECK(picture.at(50, 70) != picture.at(590, 70));
}

TEST_CASE("a screenshot has the pixels, scaled up, under the characters") {
  const auto [board, scale, row_bytes] =
      GENERATE(table<const char*, unsigned, Word>({{"de1-soc", 2, 1024}, {"de10-lite", 4, 512}}));
  const Rig rig(board);
  Memory memory(rig.devices.board().ram);
  put(memory, 0x0800'0000 + 3 * row_bytes + 2 * 5, {0x00, 0xf8, 0xe0, 0x07, 0x1f, 0x00});
  put(memory, 0x0800'0000 + (480 / scale - 1) * row_bytes + 2 * (640 / scale - 1), {0x1f, 0x00});
  put(memory, 0x0900'0000 + 59 * 128 + 79, {'T'});
  const Picture picture(rig.devices, memory);
  CHECK(picture.at(5 * scale - 1, 3 * scale) == 0);
  CHECK(picture.at(5 * scale, 3 * scale) == 0xff0000);
  CHECK(picture.at(7 * scale - 1, 4 * scale - 1) == 0x00ff00);
  CHECK(picture.at(7 * scale, 3 * scale) == 0x0000ff);
  CHECK(picture.at(635, 472) == 0xffffff);
  CHECK(picture.at(639, 479) == 0x0000ff);
}

TEST_CASE("a screenshot follows the front buffer") {
  const auto [buffer, colour] =
      GENERATE(table<Address, Word>({{0x1000, 0xffffff}, {0xffff'fff0, 0}}));
  Rig rig;
  Memory memory(rig.devices.board().ram);
  put(memory, 0x1000, {0xff, 0xff});
  put(memory, 0x0800'0000, {0x1f, 0x00});
  rig.write(kNewIo + 0x3024, buffer);
  rig.write(kNewIo + 0x3020, 1);
  CHECK(Picture(rig.devices, memory).at(0, 0) == 0x0000ff);
  rig.run_to(1'000'000);
  CHECK(Picture(rig.devices, memory).at(0, 0) == colour);
  CHECK_FALSE(has_display(*board_named("de0")));
}

TEST_CASE("each printable character has a glyph of its own") {
  std::set<std::uint64_t> glyphs;
  for (unsigned character = 0; character < 256; ++character) {
    std::uint64_t dots = 0;
    for (unsigned dot = 0; dot < 64; ++dot)
      dots = dots << 1 | Word{glyph_has_dot(character, dot % 8, dot / 8)};
    CHECK((dots != 0) == (character > ' ' && character <= '~'));
    glyphs.insert(dots);
  }
  CHECK(glyphs.size() == 95);
}

}  // namespace
}  // namespace n2sim::test
