#include "tests/formats/samples.h"
#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

using Catch::Contains;

Section bytes_at(Address address, std::vector<std::uint8_t> bytes) {
  return {".data", address, static_cast<Word>(bytes.size()), std::move(bytes)};
}

// A word, a gap of a word, part of a word, and zeros that no image need hold.
Program small_program(Address base) {
  return {.sections = {bytes_at(base, {0x3a, 0x28, 0x00, 0xf8}), bytes_at(base + 8, {0xab, 0xcd}),
                       Section{".bss", base + 12, 100}},
          .entry = base};
}

TEST_CASE("Our ELF file reads back as the program that was written") {
  const Program program =
      load_files({{"lab 1/main.s", sample("sample.s")},
                  {"more.s", "leaf: .byte 1\n.balign 8\n" + std::string(300, '\n') +
                                 "ret\n.org 0x400\nnop\n.section .rodata\n.word 0\nend:\n"}},
                 {.origin = 0x10000000, .exception_vector = 0x10000020});
  const Program again = load("a.elf", written(program, "a.ELF"));
  CHECK(sections_of(again) == sections_of(program));
  CHECK(contents_of(again) == contents_of(program));
  CHECK(symbols_of(again) == symbols_of(program));
  CHECK(lines_of(again) == lines_of(program));
  CHECK(again.anchors == program.anchors);
  CHECK(again.entry == program.entry);
  CHECK(again.start == program.start);
  CHECK(again.warnings.empty());
}

TEST_CASE("A section of the program cannot pass for one of ELF's own") {
  Program program = load("a.elf", sample("sample.elf"));
  program.sections[0].name = GENERATE(".debug_line", ".note.n2sim", ".zdebug_info");
  const Program again = load("a.elf", written(program, "a.elf"));
  CHECK(again.warnings.empty());
  CHECK(lines_of(again) == lines_of(program));
}

TEST_CASE("A raw image is the one that GNU objcopy makes") {
  const std::string name = GENERATE("sample.s", "sample.elf", "sample.srec");
  CHECK(written(load(name, sample(name)), "a.bin") == sample("sample.bin"));
}

TEST_CASE("Memory images count 32-bit words from the start of the memory") {
  const Address base = GENERATE(0U, 0x08000000U);
  const Program program = small_program(base);
  CHECK(written(program, "a.mem") == "f800283a\n00000000\n0000cdab\n");
  CHECK(written(program, "a.hex") ==
        ":04000000F800283AA2\n:0400010000000000FB\n:040002000000CDAB82\n:00000001FF\n");
  CHECK_THAT(written(program, "a.mif"),
             Catch::EndsWith("\nWIDTH = 32;\nDEPTH = 3;\nADDRESS_RADIX = HEX;\nDATA_RADIX = HEX;\n"
                             "CONTENT BEGIN\n0000 : F800283A;\n0001 : 00000000;\n"
                             "0002 : 0000CDAB;\nEND;\n"));
  CHECK(written(small_program(base + 4), "a.mem") == "00000000\nf800283a\n00000000\n0000cdab\n");
}

TEST_CASE("Intel HEX goes on past 65,536 words") {
  const Program program{.sections = {bytes_at(0, {1}), bytes_at(0x40000, {2})}};
  CHECK_THAT(written(program, "a.hex"), Catch::EndsWith(":04FFFF0000000000FE\n:020000021000EC\n"
                                                        ":0400000000000002FA\n:00000001FF\n"));
}

TEST_CASE("S-records keep byte addresses and the entry point") {
  CHECK(written(small_program(0x10000000), "a.srec") ==
        "S0030000FC\nS309100000003A2800F88C\nS30710000008ABCD68\nS70510000000EA\n");
}

TEST_CASE("An output that cannot be made is refused before anything is written") {
  const Program sparse{.sections = {bytes_at(0, {1}), bytes_at(0x08000000, {2})}};
  const auto [name, message] = GENERATE(table<std::string, std::string>({
      {"a.bin", "a.bin: error: the gaps before .data at 0x08000000 are over the limit"},
      {"a.hex", "write .elf or .srec instead"},
      {"a.mif", "write .elf or .srec instead"},
      {"a.mem", "write .elf or .srec instead"},
      {"a.out", "use one of .elf .bin .hex .mif .srec .mem"},
  }));
  std::ostringstream out;
  CHECK_THROWS_WITH(write_program(sparse, name, out), Contains(message));
  CHECK(out.str().empty());
}

}  // namespace
}  // namespace n2sim::test
