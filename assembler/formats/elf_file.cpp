#include "assembler/formats/elf_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "assembler/formats/elf.h"

namespace n2sim {

bool is_elf(std::string_view bytes) { return bytes.starts_with(ELFMAG); }

ElfFile::ElfFile(SourceFile file, void (*check_header)(const ElfFile&)) : file_(std::move(file)) {
  bytes(0, sizeof(Elf32_Ehdr));
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(file_.text.data(), file_.text.size()));
  if (gelf_getehdr(handle(), &header_) == nullptr) fail_corrupt("its header is not valid");
  check_header(*this);
  // libelf would take a table that is cut short for an empty one.
  bytes(header_.e_phoff, gelf_fsize(handle(), ELF_T_PHDR, header_.e_phnum, EV_CURRENT));
  bytes(header_.e_shoff, gelf_fsize(handle(), ELF_T_SHDR, header_.e_shnum, EV_CURRENT));
  narrow(header_.e_entry);
  read_segments();
  read_sections();
}

Word ElfFile::narrow(std::uint64_t value) const {
  if (!std::in_range<Word>(value)) {
    fail(fmt::format("the ELF file reaches {:#x}: link it within the first 4 GiB", value));
  }
  return static_cast<Word>(value);
}

void ElfFile::read_segments() {
  if (header_.e_phnum == 0) return;
  std::size_t count = 0;
  if (elf_getphdrnum(handle(), &count) != 0) fail_corrupt();
  for (int i = 0; std::cmp_less(i, count); ++i) {
    GElf_Phdr segment;
    if (gelf_getphdr(handle(), i, &segment) == nullptr) fail_corrupt();
    has_interpreter_ |= segment.p_type == PT_INTERP;
    if (segment.p_type != PT_LOAD) continue;
    if (segment.p_filesz > 0) bytes(segment.p_offset, segment.p_filesz);
    if (segment.p_filesz > segment.p_memsz) fail_corrupt("a segment holds more than its size");
    segments_.push_back({PT_LOAD, narrow(segment.p_offset), narrow(segment.p_vaddr),
                         narrow(segment.p_paddr), narrow(segment.p_filesz), narrow(segment.p_memsz),
                         segment.p_flags});
  }
}

void ElfFile::read_sections() {
  std::size_t names = 0;
  if (header_.e_shoff == 0) return;
  if (elf_getshdrstrndx(handle(), &names) != 0) fail_corrupt();
  for (Elf_Scn* next = nullptr; (next = elf_nextscn(handle(), next)) != nullptr;) {
    GElf_Shdr found;
    if (gelf_getshdr(next, &found) == nullptr) fail_corrupt();
    sections_.push_back(
        {{found.sh_name, found.sh_type, static_cast<Word>(found.sh_flags), narrow(found.sh_addr),
          narrow(found.sh_offset), narrow(found.sh_size), found.sh_link},
         {},
         next});
    if (found.sh_type == SHT_NOBITS || found.sh_type == SHT_NULL) continue;
    bytes(found.sh_offset, found.sh_size);
    // libelf unpacks these when they are used, at the size that they claim.
    GElf_Chdr packing;
    if ((found.sh_flags & SHF_COMPRESSED) && gelf_getchdr(next, &packing) != nullptr) {
      charge(std::min<std::uint64_t>(packing.ch_size, kMaxElfBytes + 1));
    }
  }
  if (names == SHN_UNDEF) return;
  for (NamedSection& unnamed : sections_) unnamed.name = string(names, unnamed.sh_name);
}

const ElfFile::NamedSection* ElfFile::section(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &NamedSection::name);
  return found == sections_.end() ? nullptr : &*found;
}

std::string_view ElfFile::bytes(std::uint64_t offset, std::uint64_t size) const {
  if (offset > file_.text.size() || size > file_.text.size() - offset) {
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
