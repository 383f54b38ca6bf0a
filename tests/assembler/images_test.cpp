// The bytes that sources assemble to.
#include <fstream>
#include <sstream>

#include "assembler/source/assemble.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace n2sim {
namespace {

using Words = std::vector<Word>;

// As objcopy makes it: from the first byte with contents to the last.
std::vector<std::uint8_t> image_of(const Program& program) {
  std::vector<std::uint8_t> image;
  for (const Section& section : program.sections) {
    if (section.bytes.empty()) continue;
    image.resize(section.address - program.sections.front().address);
    image.insert(image.end(), section.bytes.begin(), section.bytes.end());
  }
  return image;
}

Words words_of(const Program& program) {
  const std::vector<std::uint8_t> image = image_of(program);
  Words words((image.size() + 3) / 4);
  for (std::size_t i = 0; i < image.size(); ++i) words[i / 4] |= Word{image[i]} << (8 * (i % 4));
  return words;
}

Words words_of(const std::string& source, const AssemblyOptions& options = {}) {
  return words_of(assemble({{"test.s", source}}, options));
}

struct Recorded {
  std::string name;
  std::vector<SourceFile> sources;
  std::size_t size = 0;
  Words words;
};

void read_expected(Recorded& recorded, const std::string& line) {
  std::istringstream items(line);
  for (std::string item; items >> item;) {
    if (item.ends_with(':')) {
      recorded.size = std::stoul(item);
    } else {
      const std::size_t count = item.size() > 8 ? std::stoul(item.substr(9)) : 1;
      recorded.words.insert(recorded.words.end(), count, std::stoul(item, nullptr, 16));
    }
  }
}

std::vector<Recorded> recorded_cases() {
  std::vector<Recorded> cases;
  std::ifstream file(N2SIM_SOURCE_DIR "/tests/assembler/gnu_images.txt");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("== ")) {
      cases.push_back({.name = line.substr(3), .sources = {{"first.s", ""}}});
    } else if (line == "--") {
      cases.back().sources.push_back({"second.s", ""});
    } else if (line.starts_with("=> ")) {
      read_expected(cases.back(), line.substr(3));
    } else if (!cases.empty()) {
      cases.back().sources.back().text += line + '\n';
    }
  }
  return cases;
}

// With a byte-order mark, CRLF, a Latin-1 comment and no final newline.
std::string as_saved_on_windows(std::string_view text) {
  std::string saved = "\xef\xbb\xbf# caf\xe9\r\n";
  for (const char c : text.substr(0, text.find_last_not_of('\n') + 1)) {
    saved += c == '\n' ? "\r\n" : std::string(1, c);
  }
  return saved;
}

TEST_CASE("images are those of GNU as and ld") {
  const std::vector<Recorded> cases = recorded_cases();
  REQUIRE(cases.size() > 40);
  for (Recorded recorded : cases) {
    INFO(recorded.name);
    const Program program = assemble(recorded.sources);
    CHECK(image_of(program).size() == recorded.size);
    CHECK(words_of(program) == recorded.words);
    for (SourceFile& source : recorded.sources) source.text = as_saved_on_windows(source.text);
    CHECK(words_of(assemble(recorded.sources)) == recorded.words);
  }
}

TEST_CASE("spellings that GNU as refuses mean what they look like") {
  const auto [kind, strict] = GENERATE(table<std::string, std::string>({
      {"ADD R2, SP, Zero", "add r2, sp, zero"},
      {"wrctl STATUS, R2", "wrctl status, r2"},
      {"nop // it's a comment", "nop"},
      {"nop\rret\r", "nop; ret"},
      {"add\xc2\xa0r2, r3, r4\n\x1a", "add r2, r3, r4"},
      {"nop; .byte 1; .word 2", "nop; .word 1, 2"},
      {"nop; a: .word a * 2, a & 4", "nop; .word 8, 4"},
      {".section .reset; nop; .text; ret", "nop; ret"},
  }));
  CHECK(words_of(kind) == words_of(strict));
}

TEST_CASE("EPFL's dialect has its own registers, comments and immediates") {
  CHECK(words_of("add v0, a0, t0 ; don't; nop\n sub v1, a3, t7\n or s0, s7, zero\n"
                 "addi t0, zero, 0xffff\n andi t0, t0, -4\n movia t1, A + B\n.equ A, 1\n.equ B, 2",
                 {.dialect = Dialect::epfl}) ==
        words_of("add r2, r4, r8; sub r3, r7, r15; or r16, r23, r0\n"
                 "addi r8, r0, -1; andi r8, r8, 0xfffc; movia r9, 3"));
}

TEST_CASE("includes are looked for beside the file, then in the folders given") {
  const test::ScratchFolder folder;
  folder.write("src/near.s", ".word 1");
  folder.write("lib/near.s", ".word 2");
  folder.write("lib/far away.s", ".word 3\n.include \"near.s\"");
  folder.write("lib/table.bin", std::string("\x01\x02\x03\x04\x00\x06", 6));
  const SourceFile main{folder.path() / "src/main.s",
                        ".include \"near.s\"; .include \"far away.s\"; .include \"near.s\"\n"
                        ".incbin \"table.bin\", 1, 2; .incbin \"table.bin\""};
  CHECK(words_of(assemble({main}, {.include_folders = {folder.path() / "lib"}})) ==
        Words{1, 3, 2, 1, 0x02010302, 0x06000403});
}

TEST_CASE("built-in headers stand in for missing ones") {
  const std::string movia = ".include \"nios_macros.s\"\nmovia r2, 0x1234ffff";
  CHECK(words_of(movia) == words_of("movhi r2, 0x1234; ori r2, r2, 0xffff"));

  const std::string map = ".include \"../address_map_nios2.s\"\n.word LEDR_BASE, JTAG_UART_BASE";
  CHECK(words_of(map) == Words{0xff200000, 0xff201000});
  CHECK(words_of(map, {.device_base = 0x10000000}) == Words{0x10000000, 0x10001000});

  const test::ScratchFolder folder;
  folder.write("nios_macros.s", ".macro movia r, v\n.word \\v\n.endm");
  CHECK(words_of(movia, {.include_folders = {folder.path()}}) == Words{0x1234ffff});
  folder.write("Address_Map.S", ".equ LEDR_BASE, 5");
  CHECK(words_of(".include \"address_map.s\"; .word LEDR_BASE",
                 {.include_folders = {folder.path()}}) == Words{5});
}

TEST_CASE("a counter may be stepped many times before its start is known") {
  CHECK(words_of("n = START\n.rept 100000\nn = n + 1\n.endr\n.word n\nSTART = 5") == Words{100005});
}

}  // namespace
}  // namespace n2sim
