// An ELF file opened with libelf. Once made, its segments and sections are known to lie within the
// file and within 4 GiB, so they are given in the 32-bit form for either class. Failures are
// InputErrors.
#pragma once

#include <gelf.h>

#include <memory>

#include "assembler/program.h"

namespace n2sim {

class ElfFile {
 public:
  struct NamedSection : Elf32_Shdr {
    std::string_view name;
    Elf_Scn* handle = nullptr;
  };

  // `check_header` sees the header alone, and fails if the file is of the wrong kind.
  ElfFile(SourceFile file, void (*check_header)(const ElfFile&));
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  Elf* handle() const { return elf_.get(); }
  const std::string& path() const { return file_.path; }
  const GElf_Ehdr& header() const { return header_; }
  Address entry() const { return static_cast<Address>(header_.e_entry); }
  bool has_interpreter() const { return has_interpreter_; }
  const std::vector<Elf32_Phdr>& segments() const { return segments_; }  // those to be loaded
  const std::vector<NamedSection>& sections() const { return sections_; }
  const NamedSection* section(std::string_view name) const;

  std::string_view bytes(std::uint64_t offset, std::uint64_t size) const;
  std::string_view string(std::size_t table, Word offset);

  // To be called before allocating what the file asks for.
  void charge(std::uint64_t size);

  [[noreturn]] void fail(std::string message) const;
  [[noreturn]] void fail_corrupt(std::string_view cause = elf_errmsg(-1)) const;

 private:
  Word narrow(std::uint64_t value) const;
  void read_segments();
  void read_sections();

  SourceFile file_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, elf_end};
  GElf_Ehdr header_{};
  bool has_interpreter_ = false;
  std::vector<Elf32_Phdr> segments_;
  std::vector<NamedSection> sections_;
  std::uint64_t charged_ = 0;
};

// The sections, the symbols and the entry point.
Program read_elf_image(ElfFile& elf);
// Adds the source lines, or a warning if they are corrupt.
void read_elf_lines(ElfFile& elf, Program& program);

}  // namespace n2sim
