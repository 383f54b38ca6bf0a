// Errors, warnings and limits.
#include <fmt/core.h>

#include "assembler/source/assemble.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace n2sim {
namespace {

using Catch::Contains;

std::vector<Diagnostic> errors_of(std::vector<SourceFile> sources) {
  try {
    assemble(std::move(sources));
  } catch (const InputError& error) {
    return error.diagnostics();
  }
  return {};
}

std::vector<Diagnostic> errors_of(const std::string& source) {
  return errors_of({SourceFile{"t.s", source}});
}

std::string place_of(const Diagnostic& diagnostic) {
  return fmt::format("{}:{}", diagnostic.line, diagnostic.column);
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST_CASE("an error names its place and its cure") {
  const auto [source, place, words] = GENERATE(table<std::string, std::string, std::string>({
      {"addi r2,r3,r4", "1:12", "use add"},
      {"call r2", "1:6", "use callr"},
      {"add r2, r3, 5", "1:13", "use addi"},
      {"nop\n  movi r2, 0xffff", "2:12", "-32768 to 32767: use movia"},
      {"movi r2, LATE\n.equ LATE, 40000", "1:10", "-32768 to 32767"},
      {"andi r2, r2, -1", "1:14", "0 to 65535"},
      {"subi r2, r2, -32768", "1:14", "-32767 to 32768"},
      {"cmpgti r2, r2, 32767", "1:16", "-32769 to 32766"},
      {"slli r2, r2, 32", "1:14", "0 to 31"},
      {"movia r2, 0x100000000", "1:11", "does not fit"},
      {"ldw r2, x(r0)\n.org 0x8000\nx:", "1:9", "movia"},
      {"ldw r2, %gprel(x)(gp)\nx: .skip 64", "1:9", ".sdata"},
      {"br x\n.data\n.skip 40000\nx:", "1:4", "use jmpi"},
      {"br x\n.skip 2000000\nx:", "1:4", "use jmpi"},
      {"ldw r2, r3", "1:9", "0(r3)"},
      {"x: ldw r2, x", "1:12", "x(r0)"},
      {"jmp ra", "1:1", "use ret"},
      {"mov r32, r1", "1:5", "r0 to r31"},
      {"add r2, r3", "1:11", "missing"},
      {"add r2 r3 r4", "1:8", "comma"},
      {"ret r2", "1:5", "too many"},
      {"rdctl r2, r3", "1:11", "control register"},
      {"addi t0, zero, 1", "1:6", "--board epfl"},
      {"nop ; wait here", "1:7", "--board epfl"},
      {"; wait here\nnop", "1:3", "--board epfl"},
      {"cmpeg r2, r3, r4", "1:1", "cmpeq"},
      {"loop\nnop", "1:1", "colon"},
      {"word 5", "1:1", ".word"},
      {".wrod 5", "1:1", ".word"},
      {"Loop: br loop", "1:10", "'Loop'"},
      {"br 1f", "1:4", "'1:'"},
      {"br 1b", "1:4", "1f"},
      {"a: nop\na: nop", "2:1", "t.s:1"},
      {".equ A 5", "1:8", "comma"},
      {".equ A, B\n.equ B, A\n.word A", "3:7", "itself"},
      {".word 1 / Z\n.equ Z, 0", "1:7", "division by zero"},
      {".word (1", "1:9", "')'"},
      {".word 1 2", "1:9", "commas"},
      {".word 99999999999999999999", "1:7", "64 bits"},
      {".float 1e39", "1:8", "too large"},
      {".asciz \"abc\\\"", "1:8", "not closed"},
      {"nop; nop\n.org 4", "2:6", "cannot go back"},
      {".skip N\nnop", "1:7", ".equ"},
      {".balign 3", "1:9", "power of 2"},
      {".bss\n.word 1", "2:7", ".data"},
      {".if 1\nnop", "1:1", ".endif"},
      {".endif", "1:1", ".if"},
      {".macro m\nnop", "1:1", ".endm"},
      {".macro m a\n.endm\nm 1, 2", "3:3", "too many"},
      {".macro m a:req\n.endm\nm", "3:2", "needs a value"},
      {".error \"stop\"", "1:1", "stop"},
      {".include \"absent.s\"\nbr in_absent", "1:10", "-I"},
      {".section .reset\n.skip 36\n.section .exceptions\nnop", "3:1", "overlaps"},
      {"# nothing\n.equ A, 1", "0:0", "empty"},
      {std::string("\xff\xfen\0o\0\xe9\0", 8), "1:1", "'no\xc3\xa9'"},
      {std::string("\xfe\xff\0n\x20\xac\xd8\x3d\xde\0", 10), "1:1", "'n\u20ac\U0001f600'"},
  }));
  INFO(source);
  const std::vector<Diagnostic> errors = errors_of(source);
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].severity == Severity::error);
  CHECK(errors[0].file == "t.s");
  CHECK(place_of(errors[0]) == place);
  CHECK_THAT(errors[0].message, Contains(words));
}

TEST_CASE("one run reports every error, in the order of the source") {
  const std::vector<Diagnostic> errors =
      errors_of("br nowhere\r\n/* a\r\nb */ frob\r\n.rept 3\r\nmovi r2, 99999\r\n.endr\r\n");
  REQUIRE(errors.size() == 3);
  CHECK(place_of(errors[0]) == "1:4");
  CHECK(place_of(errors[1]) == "3:6");
  CHECK(errors[1].source_line == "b */ frob");
  CHECK(place_of(errors[2]) == "5:10");
}

TEST_CASE("an error in a macro shows the call too") {
  const std::vector<Diagnostic> errors = errors_of(".macro m v\nmovi r2, \\v\n.endm\nm 1\nm 99999");
  REQUIRE(errors.size() == 2);
  CHECK(errors[0].line == 2);
  CHECK(errors[1].severity == Severity::note);
  CHECK(errors[1].line == 5);
}

TEST_CASE("errors between files name the other file") {
  const std::vector<Diagnostic> errors = errors_of({{"a.s", ".global twice\ntwice: call hidden"},
                                                    {"b.s", ".global twice\ntwice:\nhidden: ret"}});
  REQUIRE(errors.size() == 2);
  CHECK_THAT(errors[0].message, Contains("b.s:3") && Contains(".global hidden"));
  CHECK(errors[1].file == "b.s");
  CHECK_THAT(errors[1].message, Contains("a.s:2"));
}

TEST_CASE("what is probably wrong gets a warning") {
  const auto [source, place, words] = GENERATE(table<std::string, std::string, std::string>({
      {"movia r2, x\n.data\n.byte 1\nx: .word 2", "4:1", "padding"},
      {"nop\n.byte 1\nnop\nnop", "3:1", "multiple of 4"},
      {"movi r2, 08", "1:11", "octal"},
      {"movia r2, b - a\na: nop\nb:", "1:11", ".equ"},
      {"movi r2, %lo((1 + 2) * 3)", "1:14", "brackets"},
      {".byte 256", "1:7", "8 bits"},
      {".byte '\\0'", "1:7", "48"},
      {".word 1, 2,", "1:12", "missing"},
      {"call 0x10000000", "1:6", "callr"},
      {"nop\n.section .mine\n.word 1", "2:1", "not loaded"},
      {"nop\n/* ret", "2:1", "*/"},
  }));
  INFO(source);
  const std::vector<Diagnostic> warnings = assemble({{"t.s", source}}).warnings;
  REQUIRE(warnings.size() == 1);
  CHECK(place_of(warnings[0]) == place);
  CHECK_THAT(warnings[0].message, Contains(words));
}

TEST_CASE("common habits get no warning") {
  CHECK(assemble({{"t.s",
                   "mov r1, bt\nmovia r2, x\nmovi r2, %lo((1 + 2) + 3)\n"
                   ".data\n.byte -1, 255, 0, 0\nx: .word -1, 0xffffffff"}})
            .warnings.empty());
}

TEST_CASE("a passed limit is named") {
  const auto [source, words] = GENERATE(table<std::string, std::string>({
      {".macro m\nm\n.endm\nm", "limit of 256"},
      {".word " + repeated("(", 100000), "limit of 256"},
      {".word " + repeated("-", 100000) + "1", "limit of 256"},
      {".eqv A, A + A\n.word A", "limit of 256"},
      {".word X" + repeated("*X", 5000) + "\nX = 1", "limit of 2000"},
      {".rept 1000000000\nnop\n.endr", "2000000 statements"},
      {".rept 100000\n.rept 100000\n.list\n.endr\n.endr", "2000000 statements"},
      {".macro m a\nm \\a\\a\\a\\a\n.endm\nm x", "48 MiB"},
      {".rept 100000\n.word x, x, x, x, x, x, x, x, x, x, x\n.endr\nx:", "1000000 uses of labels"},
      {".skip 0x7fffffff", "128 MiB"},
      {".fill 0x4000000000000000, 8", "128 MiB"},
      {".org 0xff200000", "128 MiB"},
      {"nop\n.p2align 31", "128 MiB"},
      {".org 0x7000000\n.data\n.org 0x7000000", "128 MiB"},
      {"a: .skip b - a + 1\nb:", "100 passes"},
      {repeated("frob\n", 5000), "too many errors"},
  }));
  INFO(source.substr(0, 60));
  CHECK_THROWS_WITH(assemble({{"t.s", source}}), Contains(words));
}

TEST_CASE("a file that includes itself is stopped") {
  const test::ScratchFolder folder;
  const std::string text = ".include \"self.s\"";
  CHECK_THROWS_WITH(assemble({{folder.write("self.s", text), text}}), Contains("limit of 64"));
}

}  // namespace
}  // namespace n2sim
