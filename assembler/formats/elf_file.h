// An ELF file opened with libelf. Once made, it is known to be a linked Nios II R1 program whose
// segments and sections all lie within the file. Failures are InputErrors.
#pragma once

#include <libelf.h>

#include <memory>

#include "assembler/program.h"

namespace n2sim {

class ElfFile {
 public:
  struct NamedSection : Elf32_Shdr {
    std::string_view name;
    Elf_Scn* handle = nullptr;
  };

  explicit ElfFile(SourceFile file);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  Elf* handle() const { return elf_.get(); }
  const std::string& path() const { return file_.path; }
  Address entry() const { return header_.e_entry; }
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
  void read_header();
  void read_segments();
  void read_sections();

  SourceFile file_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, elf_end};
  Elf32_Ehdr header_{};
  std::vector<Elf32_Phdr> segments_;
  std::vector<NamedSection> sections_;
  std::uint64_t charged_ = 0;
};

}  // namespace n2sim
