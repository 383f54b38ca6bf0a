// Expected values for the samples are what GNU's readelf and objdump show.
#include <elf.h>

#include <cstddef>
#include <cstring>

#include "tests/formats/samples.h"
#include "tests/support/catch.h"

namespace n2sim::test {
namespace {

using Catch::Contains;

constexpr std::string_view kText = "3400000104100021c00300003aa03d0044332211000000003a2800f8";
constexpr std::size_t kSegment = sizeof(Elf32_Ehdr);  // of sample.elf, in the file
constexpr std::size_t kLineTable = 0x99;

template <class Value>
std::string patched(std::size_t offset, Value value, std::string bytes = sample("sample.elf")) {
  std::memcpy(&bytes.at(offset), &value, sizeof value);
  return bytes;
}

// As another tool would have written it: without our note.
Program as_foreign(const Program& program) {
  std::string elf = written(program, "a.elf");
  elf.at(elf.find(".note.n2sim")) = '_';
  return load("a.elf", elf);
}

TEST_CASE("An ELF file from GNU ld is loaded whole") {
  const Program program = load("any name", sample(GENERATE("sample.elf", "compressed.elf")));
  CHECK(sections_of(program) == Rows{".reset 0+4 rx 06080000", ".exceptions 20+4 rx 3a0880ef",
                                     fmt::format(".text 24+1c rx {}", kText),
                                     ".data 40+5 rw 68656c6c6f", ".bss 48+40 rw "});
  CHECK(contents_of(program) == Rows{"0+4 code", "20+4 code", "24+10 code", "34+8 data",
                                     "3c+4 code", "40+5 data", "48+40 data"});
  CHECK(symbols_of(program) == Rows{"LEDS ff200000+0 constant", "_start 24+10 global function",
                                    "buffer 48+0 label", "greeting 40+0 global label",
                                    "handler 20+0 label", "leaf 3c+0 label", "table 34+8 object"});
  CHECK(lines_of(program) == Rows{"0+4 ./sample.s:3", "20+4 ./sample.s:7", "28+4 ./sample.s:12",
                                  "2c+4 ./sample.s:13", "30+c ./sample.s:14",
                                  "3c+4 ./sample.s:21"});
  CHECK(program.entry == 0x24);
  CHECK(program.anchors == std::vector<Address>{0, 0x20});
  CHECK(program.warnings.empty());
}

TEST_CASE("Data that start-up code copies is loaded at its physical address") {
  const Rows sections = sections_of(load("a.elf", sample("copied-data.elf")));
  CHECK(Rows(sections.begin() + 3, sections.end()) ==
        Rows{".bss 48+40 rw ", ".data 1000+5 rw 68656c6c6f"});
}

TEST_CASE("An ELF file with no section headers is loaded from its segments") {
  const std::string bare = patched(offsetof(Elf32_Ehdr, e_shoff), Word{0},
                                   patched(offsetof(Elf32_Ehdr, e_shnum), Word{0}));
  const Program program = load("a.elf", bare);
  CHECK(written(program, "a.bin") == sample("sample.bin"));
  CHECK(contents_of(program) == Rows{"0+45 code", "45+43 data"});
}

TEST_CASE("Corrupt debug information costs only the lines") {
  const Program program = load("a.elf", patched(kLineTable + 4, std::uint16_t{99}));
  CHECK(written(program, "a.bin") == sample("sample.bin"));
  CHECK(program.lines.empty());
  REQUIRE(program.warnings.size() == 1);
  CHECK_THAT(program.warnings[0].message, Contains("debug information"));
}

TEST_CASE("A file that is cut short anywhere is refused") {
  const std::string elf = sample("sample.elf");
  for (std::size_t size = SELFMAG; size < elf.size(); ++size) {
    REQUIRE_THROWS_WITH(load("a.elf", elf.substr(0, size)), Contains("truncated"));
  }
  const std::string records = sample("sample.srec");
  for (std::size_t size = 8; size <= records.find_last_not_of("\r\n"); ++size) {
    REQUIRE_THROWS_AS(load("a.srec", records.substr(0, size)), InputError);
  }
}

TEST_CASE("A file that cannot run gets a message with the cause") {
  struct Case {
    std::string name, bytes, message;
  };
  const auto in_segment = [](std::size_t field, Word value) {
    return patched(kSegment + field, value);
  };
  const std::vector<Case> cases{
      {"a.o", sample("sample.obj"), "a.o: error: this is an object file"},
      {"a", patched(offsetof(Elf32_Ehdr, e_machine), Elf32_Half{EM_RISCV}), "is for RISC-V"},
      {"a", read_file("/proc/self/exe"), "not Nios II"},
      {"a", patched(offsetof(Elf32_Ehdr, e_flags), Word{1}), "R2"},
      {"a", patched(offsetof(Elf32_Ehdr, e_type), Elf32_Half{ET_DYN}), "statically linked"},
      {"a", patched(offsetof(Elf32_Ehdr, e_entry), Word{0x10}), "entry point, 0x00000010"},
      {"a", in_segment(offsetof(Elf32_Phdr, p_type), PT_INTERP), "Linux program"},
      {"a", in_segment(offsetof(Elf32_Phdr, p_memsz), 1), "holds more than its size"},
      {"a", in_segment(offsetof(Elf32_Phdr, p_paddr), 0xffffffd0), "past address 0xffffffff"},
      {"a.c", "int main() {}", "compile it with nios2-elf-gcc"},
      {"a.bin", sample("sample.bin"), "memory image"},
      {"a.txt", ":0400000000000806EE\n", "memory image"},
      {"a.a", "!<arch>\n", "a library"},
      {"a.s", sample("sample.bin"), "a binary file"},
      {"a", "S107000006080000EB\nS9030000FC", "a:1: error: the checksum is EB but should be EA"},
      {"a", "S107000006080000EA\nS10700000608EA\n", "a:2: error: the record's length"},
      {"a", "S107000006080000EA\nS1070004060800G0E6\n", "a:2: error: the record holds"},
      {"a", "S107000006080000EA\nS4030000FC", "a:2: error: this is not an S-record"},
      {"a", "S107000006080000EA\nS5030002FA", "counts 2 data records but 1"},
      {"a", "S107000006080000EA\nS107000206080000E8\nS9030000FC", "two records load address"},
      {"a", "S309FFFFFFFE06080000ED\nS9030000FC", "past address 0xffffffff"},
      {"a", "S0030000FC\nS9030000FC", "no data records"},
  };
  for (const Case& bad : cases) {
    CHECK_THROWS_WITH(load(bad.name, bad.bytes), Contains(bad.message));
  }
  CHECK_THROWS_WITH(load_files({{"a.s", "nop"}, {"b.elf", sample("sample.elf")}}, {}),
                    Contains("b.elf: error: an ELF file cannot be linked"));
}

TEST_CASE("S-records from GNU objcopy are loaded however they were saved") {
  Rows records;
  std::istringstream text(sample("sample.srec"));
  for (std::string record; text >> record;) records.push_back(record);
  if (GENERATE(false, true)) std::reverse(records.begin() + 1, records.end() - 1);
  const char* start = GENERATE("", "\xef\xbb\xbf", "\n");
  const char* line_end = GENERATE("\n", "\r\n", "\r", " \n\n");

  const Program program = load("a.txt", fmt::format("{}{}", start, fmt::join(records, line_end)));
  CHECK(sections_of(program) ==
        Rows{"image 0+4 rwx 06080000", fmt::format("image 20+25 rwx 3a0880ef{}68656c6c6f", kText)});
  CHECK(program.entry == 0x24);
}

TEST_CASE("Assembly that starts like an S-record is assembled") {
  CHECK(find_symbol(load("a.s", "S1070000: nop"), "S1070000") == 0);
}

TEST_CASE("Code at the exception vector is a handler only if nothing else leads to it") {
  const auto [before, at_vector, handler] = GENERATE(table<std::string, std::string, bool>({
      {"br main; .org 0x20", "eret; main: break", true},
      {"br main; .align 5", "addi r2,r2,1; eret; main: break", true},
      {"movia r2,main; jmp r2; .org 0x20", "eret; main: break", true},
      {"call main; .org 0x20", "eret; main: break", true},
      {"work 7; br main", "stop: br stop; main: break", true},
      {"work 7; br main", "poll: ldwio r2,0(r3); beq r2,r0,poll; eret; main: break", true},
      {"work 8", "break", false},
      {"work 1; .align 5", "break", false},
      {"work 7; beq r2,r3,_start", "break", false},
      {"work 7; call leaf", "break; leaf: ret", false},
      {"work 6; call leaf; break", "leaf: ret", false},
      {"work 6; beq r2,r3,else; br _start", "else: break", false},
      {"work 6; br skip; skip: nop", "break", false},
      {"work 7; br main", "leaf: ret; main: call leaf; break", false},
      {"work 7; br test", "loop: subi r2,r2,1; test: bne r2,r0,loop; break", false},
      {".type _start,@function; .size _start,0x24; work 7; jmp r2", "break", false},
  }));
  const std::string source =
      fmt::format(".macro work n\n.rept \\n\nmovi r2,1\n.endr\n.endm\n_start: {}\nvector:\n{}\n",
                  before, at_vector);
  CAPTURE(source);
  const Program program = as_foreign(load("a.s", source));
  REQUIRE(find_symbol(program, "vector") == 0x20);
  CHECK(std::ranges::binary_search(program.anchors, 0x20) == handler);
}

}  // namespace
}  // namespace n2sim::test
