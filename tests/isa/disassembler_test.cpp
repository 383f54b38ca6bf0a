#include "sc_model/isa/disassembler.h"

#include <fmt/core.h>

#include <random>
#include <set>

#include "assembler/source/assemble.h"
#include "sc_model/isa/instructions.h"
#include "tests/support/catch.h"

namespace n2sim {
namespace {

std::vector<Word> words_of(const std::string& source) {
  const Program program = assemble({{"words.s", source}});
  const std::vector<std::uint8_t>& bytes = program.sections.at(0).bytes;
  std::vector<Word> words(bytes.size() / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) words[i / 4] |= Word{bytes[i]} << (8 * (i % 4));
  return words;
}

// The words are those that GNU as makes of the texts.
TEST_CASE("each form is spelled as a programmer writes it") {
  const auto [word, text] = GENERATE(Catch::Generators::table<Word, std::string>({
      {0xf800283a, "ret"},
      {0x483ee83a, "callr r9"},
      {0x0004e03a, "nextpc r2"},
      {0x380ca03a, "wrprs r6, r7"},
      {0x1905c83a, "sub r2, r3, r4"},
      {0x1805d7fa, "srai r2, r3, 31"},
      {0xdefffe04, "addi sp, sp, -8"},
      {0x18bfc00c, "andi r2, r3, 0xff00"},
      {0x18a0003c, "xorhi r2, r3, 0x8000"},
      {0xdfc00117, "ldw ra, 4(sp)"},
      {0x18bfffe5, "stbio r2, -1(r3)"},
      {0x2000083b, "flushd 32(r4)"},
      {0x10ffdf36, "bltu r2, r3, 0x80"},
      {0x003fff06, "br 0x100"},
      {0x00020000, "call 0x2000"},
      {0x003da03a, "break"},
      {0x003b68fa, "trap 3"},
      {0x0031313a, "rdctl et, ipending"},
      {0x0001703a, "wrctl status, zero"},
      {0x10c301f2, "custom 7, c1, r2, c3"},
      {0x0001883a, "nop"},
      {0xd839883a, "mov fp, sp"},
      {0x00bfffc4, "movi r2, -1"},
      {0x00bfffd4, "movui r2, 0xffff"},
      {0x00bfc834, "movhi r2, 0xff20"},
  }));
  CHECK(disassemble(word, 0x100) == text);
}

TEST_CASE("a word that no instruction spells is shown as data") {
  CHECK(disassemble(0xffffffff, 0) == ".word 0xffffffff");  // an undefined opcode
  CHECK(disassemble(0x0000283a, 0) == ".word 0x0000283a");  // ret, but not from ra
  CHECK(disassemble(0xf800683a, 0) == ".word 0xf800683a");  // jmp ra
}

TEST_CASE("targets can be named") {
  const TargetNamer namer = [](Address address) { return fmt::format("at_{:x}", address); };
  CHECK(disassemble(0x00000400, 0x10000000, namer) == "call at_10000040");
  CHECK(disassemble(0x003fff06, 0x20, namer) == "br at_20");
}

TEST_CASE("assembling, disassembling and assembling again gives the same words") {
  std::mt19937 random(GENERATE(1, 2, 3));
  const auto next = [&] { return static_cast<Word>(random()); };
  std::string source;
  for (int i = 0; i < 20000; ++i) {
    // Whole fields are cleared at random, so that forms with few operands turn up too.
    Word noise = next() & ~kOp.mask();
    for (const Field field : {kA, kB, kC, kImm5}) noise &= next() % 2 == 0 ? ~field.mask() : ~0U;
    const Word bits = kInstructions.at(next() % kInstructions.size()).bits;
    if (kOp.of(bits) == kRTypeOp) noise &= ~kOpx.mask();
    source += fmt::format(".word {}\n", i % 10 == 0 ? next() : bits | noise);
  }
  const std::vector<Word> words = words_of(source);

  std::string listing;
  std::set<std::string_view> spelled;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string text = disassemble(words[i], 4 * i);
    if (!text.starts_with(".word")) spelled.insert(instruction_of(words[i]).name);
    listing += text + '\n';
  }
  CHECK(spelled.size() == kInstructions.size());
  const std::vector<Word> again = words_of(listing);
  REQUIRE(again.size() == words.size());
  const std::size_t differs = std::ranges::mismatch(words, again).in1 - words.begin();
  CHECK((differs == words.size() ? "" : disassemble(words[differs], 4 * differs)).empty());
}

}  // namespace
}  // namespace n2sim
