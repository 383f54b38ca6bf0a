#include "assembler/formats/elf_file.h"

#include <fmt/core.h>
#include <gelf.h>

#include <algorithm>
#include <cstring>

#include "assembler/formats/elf.h"

namespace n2sim {
namespace {

constexpr Word kR2Flag = 1;

std::string machine_name(unsigned machine) {
  switch (machine) {
    case EM_386:
    case EM_X86_64: return "x86";
    case EM_ARM:
    case EM_AARCH64: return "Arm";
    case EM_MIPS: return "MIPS";
    case EM_RISCV: return "RISC-V (as Nios V is)";
    default: return fmt::format("machine number {}", machine);
  }
}

// libelf points into the file, where a table need not be aligned.
template <class Header>
Header copy_of(const Header* header) {
  Header copy;
  std::memcpy(&copy, static_cast<const void*>(header), sizeof copy);
  return copy;
}

}  // namespace

bool is_elf(std::string_view bytes) { return bytes.starts_with(ELFMAG); }

ElfFile::ElfFile(SourceFile file) : file_(std::move(file)) {
  bytes(0, sizeof(Elf32_Ehdr));
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(file_.text.data(), file_.text.size()));
  read_header();
  read_segments();
  read_sections();
}

void ElfFile::read_header() {
  GElf_Ehdr any_class;
  if (gelf_getehdr(handle(), &any_class) == nullptr) fail_corrupt("its header is not valid");
  if (any_class.e_machine != EM_ALTERA_NIOS2) {
    fail(fmt::format("this ELF file is for {}, not Nios II: build it with nios2-elf-gcc",
                     machine_name(any_class.e_machine)));
  }
  if (any_class.e_ident[EI_CLASS] != ELFCLASS32 || any_class.e_ident[EI_DATA] != ELFDATA2LSB) {
    fail("this ELF file is not 32-bit little-endian, as the cores are: build it with -mel");
  }
  header_ = copy_of(elf32_getehdr(handle()));
  if (header_.e_flags & kR2Flag) {
    fail("this is Nios II R2 code, and the cores run R1: build it with -march=r1");
  }
  if (header_.e_type == ET_REL) {
    fail("this is an object file: link it with nios2-elf-gcc or nios2-elf-ld, or give its source");
  }
  if (header_.e_type != ET_EXEC) {
    fail("this ELF file is not a statically linked program: build it with nios2-elf-gcc");
  }
  // libelf would take a table that is cut short for an empty one.
  bytes(header_.e_phoff, header_.e_phnum * sizeof(Elf32_Phdr));
  bytes(header_.e_shoff, header_.e_shnum * sizeof(Elf32_Shdr));
}

void ElfFile::read_segments() {
  if (header_.e_phnum == 0) return;
  std::size_t count = 0;
  const Elf32_Phdr* table = elf32_getphdr(handle());
  if (table == nullptr || elf_getphdrnum(handle(), &count) != 0) fail_corrupt();
  for (std::size_t i = 0; i < count; ++i) {
    const Elf32_Phdr segment = copy_of(table + i);
    if (segment.p_type == PT_INTERP) {
      fail("this is a Linux program: build it for bare metal with nios2-elf-gcc");
    }
    if (segment.p_type != PT_LOAD) continue;
    if (segment.p_filesz > 0) bytes(segment.p_offset, segment.p_filesz);
    if (segment.p_filesz > segment.p_memsz) fail_corrupt("a segment holds more than its size");
    segments_.push_back(segment);
  }
}

void ElfFile::read_sections() {
  std::size_t names = 0;
  if (header_.e_shoff == 0) return;
  if (elf_getshdrstrndx(handle(), &names) != 0) fail_corrupt();
  for (Elf_Scn* next = nullptr; (next = elf_nextscn(handle(), next)) != nullptr;) {
    const Elf32_Shdr* found = elf32_getshdr(next);
    if (found == nullptr) fail_corrupt();
    sections_.push_back({copy_of(found), {}, next});
    const NamedSection& added = sections_.back();
    if (added.sh_type == SHT_NOBITS || added.sh_type == SHT_NULL) continue;
    const std::string_view contents = bytes(added.sh_offset, added.sh_size);
    // libelf unpacks these when they are used, at the size that they claim.
    Elf32_Chdr packing{};
    if (added.sh_flags & SHF_COMPRESSED) {
      contents.copy(reinterpret_cast<char*>(&packing), sizeof packing);
    }
    charge(packing.ch_size);
  }
  if (names == SHN_UNDEF) return;
  for (NamedSection& unnamed : sections_) unnamed.name = string(names, unnamed.sh_name);
}

const ElfFile::NamedSection* ElfFile::section(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &NamedSection::name);
  return found == sections_.end() ? nullptr : &*found;
}

std::string_view ElfFile::bytes(std::uint64_t offset, std::uint64_t size) const {
  if (offset + size > file_.text.size()) {
    fail(fmt::format("the ELF file is truncated or corrupt: it has {} bytes but needs {}",
                     file_.text.size(), offset + size));
  }
  return std::string_view(file_.text).substr(offset, size);
}

std::string_view ElfFile::string(std::size_t table, Word offset) {
  const char* found = elf_strptr(handle(), table, offset);
  if (found == nullptr) fail_corrupt("a name lies outside its string table");
  const std::string_view text = found;
  charge(text.size());
  return text;
}

void ElfFile::charge(std::uint64_t size) {
  charged_ += size;
  if (charged_ > kMaxElfBytes) {
    fail(fmt::format("the ELF file's contents are over the limit of {} MiB", kMaxElfBytes >> 20));
  }
}

void ElfFile::fail(std::string message) const { throw InputError(file_.path, std::move(message)); }

void ElfFile::fail_corrupt(std::string_view cause) const {
  fail(fmt::format("the ELF file is corrupt: {}", cause));
}

}  // namespace n2sim
