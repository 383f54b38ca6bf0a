// What a program carries beside its bytes, and the listing.
#include <fmt/core.h>

#include "assembler/source/assemble.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace n2sim {
namespace {

Program program_of(const std::string& source, const AssemblyOptions& options = {}) {
  return assemble({{"t.s", source}}, options);
}

template <class Items, class Describe>
std::string joined(const Items& items, Describe describe) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + describe(item);
  return text;
}

std::string sections_of(const Program& program) {
  return joined(program.sections, [](const Section& s) {
    return fmt::format("{} {:x}+{} {}{}{}", s.name, s.address, s.size, s.bytes.empty() ? 'z' : 'r',
                       s.writable ? "w" : "", s.executable ? "x" : "");
  });
}

std::string contents_of(const Program& program) {
  return joined(program.contents, [](const ContentSpan& span) {
    constexpr std::array kNames{"code", "data", "padding"};
    return fmt::format("{} {}+{}", kNames.at(static_cast<int>(span.content)), span.address,
                       span.size);
  });
}

std::string lines_of(const Program& program) {
  return joined(program.lines, [&](const LineSpan& span) {
    const std::filesystem::path path = program.files.at(span.file).path;
    return fmt::format("{}:{} {}+{}", path.filename().string(), span.line, span.address, span.size);
  });
}

TEST_CASE("sections follow the vectors, wherever those are") {
  const std::string source =
      ".bss; .skip 9; .data; .word 1; .text; ret\n"
      ".section .exceptions, \"ax\"; eret; .section .reset, \"ax\"; nop";
  CHECK(sections_of(program_of(source)) ==
        ".reset 0+4 rx, .exceptions 20+4 rx, .text 24+4 rx, .data 28+4 rw, .bss 2c+9 zw");
  CHECK(
      sections_of(program_of(source, {.origin = 0x1000, .exception_vector = 0x1004})) ==
      ".reset 1000+4 rx, .exceptions 1004+4 rx, .text 1008+4 rx, .data 100c+4 rw, .bss 1010+9 zw");
}

TEST_CASE("code and data are told apart by what emitted them") {
  CHECK(contents_of(program_of("nop; .word 0x0001883a; .org 16; nop; .align 5; ret; .align 4\n"
                               ".byte 1; .data; call 0")) ==
        "code 0+4, data 4+4, padding 8+8, code 16+20, padding 36+12, data 48+1, padding 49+15, "
        "code 64+4");
}

TEST_CASE("a macro's words belong to its call, and a repetition's to its body") {
  const test::ScratchFolder folder;
  folder.write("part.s", "\nret");
  const std::string source =
      ".macro inner\nnop\n.endm\n.macro outer\ninner\ninner\n.endm\n"
      "outer\n.rept 2\nnop\nret\n.endr\n.include \"part.s\"\nmovia r2, 1";
  CHECK(lines_of(program_of(source, {.include_folders = {folder.path()}})) ==
        "t.s:8 0+8, t.s:10 8+4, t.s:11 12+4, t.s:10 16+4, t.s:11 20+4, part.s:2 24+4, t.s:14 28+8");
}

TEST_CASE("symbols have kinds, sizes and bindings") {
  const Program program = program_of(
      ".global f; .type f, @function; .equ N, 1; .equ N, 100\n"
      "also: f: .Lhidden: 1: ret; .size f, . - f\n.type v, @object; v: .word 0; inside = v + 2");
  CHECK(joined(program.symbols, [](const Symbol& s) {
          constexpr std::array kKinds{"label", "function", "object", "constant"};
          return fmt::format("{}{}={}/{} {}", s.global ? "*" : "", s.name, s.value, s.size,
                             kKinds.at(static_cast<int>(s.kind)));
        }) == "also=0/0 label, *f=0/4 function, v=4/0 object, inside=6/0 label, N=100/0 constant");
}

TEST_CASE("_gp exists only in a program that needs it") {
  CHECK_FALSE(find_symbol(program_of("nop"), "_gp"));
  CHECK(find_symbol(program_of("ldw r2, %gprel(x)(gp); .sdata; x: .word 0"), "_gp") == 0x8000U);
}

TEST_CASE("the entry is _start, else main, else the first instruction") {
  using Start = Program::Start;
  const auto [source, entry, start] = GENERATE(table<std::string, Address, Start>({
      {"nop; main: nop; _start: nop", 8, Start::start_symbol},
      {"nop; main: nop", 4, Start::main_symbol},
      {".word 0, 0, 0; nop", 12, Start::first_instruction},
  }));
  const Program program = program_of(source);
  CHECK(program.entry == entry);
  CHECK(program.start == start);
}

TEST_CASE("only code that was put somewhere on purpose is anchored") {
  using Addresses = std::vector<Address>;
  CHECK(program_of(".rept 16; nop; .endr").anchors.empty());
  CHECK(program_of("nop; .org 0x20; .word 1; nop").anchors.empty());
  CHECK(program_of("nop; .org 0x20; handler: eret; .org 0x24; nop").anchors ==
        Addresses{0x20, 0x24});
  CHECK(program_of("nop; .section .exceptions, \"ax\"; eret").anchors == Addresses{0x20});

  const AssemblyOptions epfl{.dialect = Dialect::epfl, .exception_vector = 4};
  CHECK(program_of("br main\neret\nmain: nop", epfl).anchors == Addresses{4});
  CHECK(program_of("nop\nnop", epfl).anchors.empty());
}

TEST_CASE("the listing shows expansions") {
  std::string listing;
  program_of(
      ".macro drop n\n  addi sp, sp, \\n\n.endm\ngo: drop 4  # one word\n"
      "  movia r2, 0x18000\n  .asciz \"hello\"\n# the end\n",
      {.listing = &listing});
  CHECK(listing == R"(t.s
    1                    .macro drop n
    2                      addi sp, sp, \n
    3                    .endm
    4                    go: drop 4  # one word
      00000000 dec00104  > addi sp, sp, 4
    5                      movia r2, 0x18000
      00000004 008000b4  = movhi r2, 0x2
      00000008 10a00004  = addi r2, r2, -32768
    6 0000000c 68656c6c    .asciz "hello"
      00000010 6f00
    7                    # the end

Sections
      00000000 14        .text

Symbols
      00000000 local     go
)");
}

}  // namespace
}  // namespace n2sim
