// Numbers and layouts are those of newlib's libgloss/nios2 and GDB's File-I/O protocol.
#include "testbench/semihosting/semihost.h"

#include <bit>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace n2sim {
namespace {

enum Operation : Word {
  kExit = 0,
  kOpen = 2,
  kClose,
  kRead,
  kWrite,
  kSeek,
  kRename,
  kUnlink,
  kStat,
  kFstat,
  kTime,
  kIsatty,
  kSystem,
};
enum Flag : Word {
  kReadOnly = 0,
  kWriteOnly = 1,
  kBoth = 2,
  kAppend = 8,
  kCreate = 0x200,
  kTruncate = 0x400,
  kExclusive = 0x800,
};
enum Errno {
  kPerm = 1,
  kNoEnt = 2,
  kBadF = 9,
  kFault = 14,
  kExist = 17,
  kInval = 22,
  kMFile = 24,
  kNoSpc = 28,
  kSPipe = 29,
  kNameTooLong = 91,
};

constexpr Word kRamBytes = 32 << 20;
constexpr Address kBlock = 0x100;
constexpr Address kBuffer = 0x1ffd;  // so that transfers cross a page, unaligned
using Block = std::array<Word, 4>;
using Words = std::vector<Word>;

// Makes requests as the C library does. A result is negated errno on failure.
struct Guest {
  Memory memory{{{0, kRamBytes}}};
  Console console;
  Semihost host{50'000'000};
  Cycle now = 0;

  Semihost::Outcome request(Word operation, Block block) {
    memory.write(kBlock, std::bit_cast<std::array<std::uint8_t, sizeof block>>(block));
    return host.serve(operation, kBlock, now, memory, console);
  }

  int call(Word operation, Block block) {
    REQUIRE(request(operation, block) == Semihost::Outcome::served);
    const Address result = operation == kSeek ? kBlock + 4 : kBlock;
    const auto error = static_cast<int>(memory.word(result + 4));
    REQUIRE((error != 0) == (memory.word(result) == ~0U));
    return error != 0 ? -error : static_cast<int>(memory.word(result));
  }

  // Returns the size with the final NUL.
  Word put(Address address, const std::string& text) {
    memory.write(address, {reinterpret_cast<const std::uint8_t*>(text.c_str()), text.size() + 1});
    return text.size() + 1;
  }

  int named(Word operation, const std::string& name, Word third = 0) {
    return call(operation, {kBuffer, put(kBuffer, name), third, 0644});
  }
  Word open(const std::string& name, Word flags) {
    const int fd = named(kOpen, name, flags);
    REQUIRE(fd >= 0);
    return fd;
  }
  int write(Word fd, const std::string& text) {
    return call(kWrite, {fd, kBuffer, put(kBuffer, text) - 1});
  }
  std::string read(Word fd, Word count = 100) {
    std::vector<std::uint8_t> bytes(call(kRead, {fd, kBuffer, count}));
    memory.read(kBuffer, bytes);
    return {bytes.begin(), bytes.end()};
  }
  Words big_endian(Address address, Word count) const {
    Words words;
    for (Word i = 0; i < count; ++i)
      words.push_back(__builtin_bswap32(memory.word(address + 4 * i)));
    return words;
  }
};

TEST_CASE_METHOD(Guest, "Semihosted output and exit") {
  CHECK(write(1, "out ") == 4);
  CHECK(write(2, std::string("e\0\xff", 3)) == 3);
  CHECK(console.transcript() == std::string("out e\0\xff", 7));
  CHECK(call(kIsatty, {1}) == 1);
  CHECK(host.serve(kExit, 0xffffffff, now, memory, console) == Semihost::Outcome::exited);
}

TEST_CASE_METHOD(Guest, "Semihosted input waits for text, and comes a line at a time") {
  CHECK(request(kRead, {0, kBuffer, 100}) == Semihost::Outcome::needs_input);
  CHECK(console.wants_input());
  CHECK(memory.word(kBlock + 4) == kBuffer);
  console.type("one\ntwo");
  console.close_input();
  CHECK(read(0) == "one\n");
  CHECK(read(0, 2) == "tw");
  CHECK(read(0) == "o");
  CHECK(read(0).empty());
}

TEST_CASE_METHOD(Guest, "Semihosted time is the cycle count") {
  now = Cycle{50'000'000} * 100 + 350;  // 50 cycles a microsecond
  CHECK(call(kTime, {0x200, 0xdead}) == 0);
  CHECK(big_endian(0x200, 3) == Words{100, 0, 7});
}

TEST_CASE_METHOD(Guest, "Semihosted files behave as POSIX files do") {
  const Word fd = open("notes", kBoth | kCreate);
  CHECK(fd == 3);
  CHECK(write(fd, "abcdef") == 6);

  SECTION("seeking") {
    CHECK(call(kSeek, {fd, 0, 1, 0}) == 1);
    CHECK(call(kSeek, {fd, 0, 2, 1}) == 3);
    CHECK(read(fd, 1) == "d");
    CHECK(call(kSeek, {fd, ~0U, -2U, 2}) == 4);
    CHECK(call(kSeek, {fd, ~0U, -5U, 1}) == -kInval);
    CHECK(call(kSeek, {fd, 0, 0, 3}) == -kInval);
    CHECK(call(kSeek, {fd, 0, 8, 0}) == 8);
    CHECK(write(fd, "z") == 1);
    CHECK(read(open("./notes", kReadOnly)) == std::string("abcdef\0\0z", 9));
  }
  SECTION("flags") {
    CHECK(named(kOpen, "notes", kWriteOnly | kCreate | kExclusive) == -kExist);
    CHECK(write(open("notes", kReadOnly), "x") == -kBadF);
    CHECK(write(open("notes", kWriteOnly | kAppend), "g") == 1);
    CHECK(read(fd) == "g");
    CHECK(read(open("notes", kBoth | kTruncate)).empty());
  }
  SECTION("status") {
    CHECK(call(kIsatty, {fd}) == 0);
    CHECK(named(kStat, "notes", 0x200) == 0);
    CHECK(call(kFstat, {fd, 0x300}) == 0);
    CHECK(big_endian(0x200, 16) == big_endian(0x300, 16));
    CHECK(big_endian(0x208, 2) == Words{0100644, 1});
    CHECK(big_endian(0x21c, 2) == Words{0, 6});
  }
  SECTION("names") {
    CHECK(call(kRename, {0x200, put(0x200, "notes"), 0x300, put(0x300, "moved")}) == 0);
    CHECK(named(kOpen, "notes") == -kNoEnt);
    const Word reader = open("moved", kReadOnly);
    CHECK(named(kUnlink, "moved") == 0);
    CHECK(named(kOpen, "moved") == -kNoEnt);
    CHECK(call(kClose, {fd}) == 0);
    CHECK(call(kClose, {fd}) == -kBadF);
    CHECK(read(reader) == "abcdef");
  }
  SECTION("a copy of the state has files of its own") {
    Guest copy = static_cast<const Guest&>(*this);
    CHECK(copy.write(fd, "g") == 1);
    CHECK(read(open("notes", kReadOnly)) == "abcdef");
    CHECK(copy.read(copy.open("notes", kReadOnly)) == "abcdefg");
  }
}

TEST_CASE_METHOD(Guest, "A guest reaches no host file or command") {
  const test::ScratchFolder folder;
  const std::string existing = folder.write("existing", "host");
  const std::string fresh = folder.path() / "fresh";
  CHECK(named(kOpen, existing) == -kNoEnt);
  CHECK(named(kStat, existing, 0x200) == -kNoEnt);
  CHECK(named(kUnlink, existing) == -kNoEnt);
  CHECK(write(open(existing, kWriteOnly | kCreate | kTruncate), "guest") == 5);
  CHECK(write(open(fresh, kWriteOnly | kCreate), "guest") == 5);
  CHECK(named(kSystem, "touch " + fresh) == -kPerm);
  CHECK(call(kSystem, {0, 0}) == 0);
  CHECK(folder.read("existing") == "host");
  CHECK_FALSE(std::filesystem::exists(fresh));
}

TEST_CASE_METHOD(Guest, "A bad semihosting request fails and changes nothing") {
  CHECK(host.serve(kWrite, kRamBytes - 4, now, memory, console) == Semihost::Outcome::bad_argument);
  CHECK(call(kWrite, {1, kRamBytes - 1, 2}) == -kFault);
  CHECK(call(kWrite, {1, 4, 0xffffffff}) == -kFault);
  CHECK(call(kRead, {0, 0xfffffffc, 8}) == -kFault);
  CHECK(call(kTime, {kRamBytes - 4}) == -kFault);
  CHECK(write(0, "x") == -kBadF);
  CHECK(write(99, "x") == -kBadF);
  CHECK(call(kSeek, {1, 0, 0, 0}) == -kSPipe);
  CHECK(call(kOpen, {kBuffer, put(kBuffer, "name") - 1}) == -kInval);
  CHECK(named(kOpen, std::string(2000, 'n'), kCreate) == -kNameTooLong);
  CHECK(call(1, {}) == -9999);
  CHECK(console.transcript().empty());
}

TEST_CASE_METHOD(Guest, "Semihosted files are limited in size and number") {
  const Word fd = open("big", kWriteOnly | kCreate);
  CHECK(call(kWrite, {fd, 0, kRamBytes}) == 16 << 20);
  const Word other = open("other", kWriteOnly | kCreate);
  CHECK(write(other, "x") == -kNoSpc);
  CHECK(call(kClose, {fd}) == 0);
  CHECK(named(kUnlink, "big") == 0);
  CHECK(write(other, "x") == 1);

  for (int count = 1; count < 256; ++count) call(kClose, {open(std::to_string(count), kCreate)});
  CHECK(named(kOpen, "one more", kCreate) == -kNoSpc);
  for (int count = 4; count < 64; ++count) open("other", kReadOnly);
  CHECK(named(kOpen, "other") == -kMFile);
}

}  // namespace
}  // namespace n2sim
