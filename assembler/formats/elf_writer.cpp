#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "assembler/formats/bytes.h"
#include "assembler/formats/dwarf_lines.h"
#include "assembler/formats/elf.h"
#include "assembler/formats/elf_note.h"

namespace n2sim {
namespace {

constexpr std::size_t kMaxSections = SHN_LORESERVE - 16;  // leaves room for the tables

// The file is its header, one segment for each section, the contents, and the section headers.
class Writer {
 public:
  explicit Writer(const Program& program)
      : program_(program),
        contents_offset_(sizeof(Elf32_Ehdr) + program.sections.size() * sizeof(Elf32_Phdr)) {}

  void write(std::string_view frames, std::ostream& out) {
    for (const Section& section : program_.sections) add_loaded(section);
    add(kNoteSection, {.sh_type = SHT_NOTE, .sh_addralign = 4}, make_note(program_));
    if (!program_.lines.empty()) {
      const DwarfSections dwarf = make_dwarf_lines(program_);
      add(".debug_abbrev", {.sh_type = SHT_PROGBITS}, dwarf.abbrev);
      add(".debug_info", {.sh_type = SHT_PROGBITS}, dwarf.info);
      add(".debug_line", {.sh_type = SHT_PROGBITS}, dwarf.line);
    }
    if (!frames.empty()) add(".debug_frame", {.sh_type = SHT_PROGBITS}, frames);
    add_symbols();
    add(".shstrtab", {.sh_type = SHT_STRTAB}, section_names_);  // by then with its own name
    align_like(0);

    std::string head;
    append(head, file_header());
    append_all(head, segments_);
    append_all(contents_, sections_);
    out << head << contents_;
  }

 private:
  Word offset() const { return contents_offset_ + contents_.size(); }
  void align_like(Address address) { contents_.append((address - offset()) % 4, '\0'); }

  template <class Values>
  void add(std::string_view name, Elf32_Shdr header, const Values& values) {
    align_like(header.sh_addr);
    header.sh_name = append_string(section_names_, name);
    header.sh_offset = offset();
    append_all(contents_, values);
    if (header.sh_type != SHT_NOBITS) header.sh_size = offset() - header.sh_offset;
    sections_.push_back(header);
  }

  void add_loaded(const Section& section) {
    const Word alignment = section.address % 4 == 0 ? 4 : 1;
    const bool reserved = section.name == kNoteSection || is_dwarf_section(section.name);
    add(reserved ? ".loaded" + section.name : section.name,
        {.sh_type = static_cast<Word>(section.bytes.empty() ? SHT_NOBITS : SHT_PROGBITS),
         .sh_flags = SHF_ALLOC | (section.writable ? SHF_WRITE : 0U) |
                     (section.executable ? SHF_EXECINSTR : 0U),
         .sh_addr = section.address,
         .sh_size = section.size,
         .sh_addralign = alignment},
        section.bytes);
    segments_.push_back(
        {.p_type = PT_LOAD,
         .p_offset = sections_.back().sh_offset,
         .p_vaddr = section.address,
         .p_paddr = section.address,
         .p_filesz = static_cast<Word>(section.bytes.size()),
         .p_memsz = section.size,
         .p_flags = PF_R | (section.writable ? PF_W : 0U) | (section.executable ? PF_X : 0U),
         .p_align = alignment});
  }

  // A label may lie outside every section, as one after the last byte does.
  Elf32_Section section_index(const Symbol& symbol) const {
    if (symbol.kind == Symbol::Kind::constant || program_.sections.empty()) return SHN_ABS;
    const auto after =
        std::ranges::upper_bound(program_.sections, symbol.value, {}, &Section::address);
    return std::max<std::ptrdiff_t>(after - program_.sections.begin(), 1);
  }

  void add_symbols() {
    std::string names(1, '\0');
    std::vector<Elf32_Sym> entries(1);
    const auto add_bound = [&](int binding) {
      for (const Symbol& symbol : program_.symbols) {
        if (symbol.global != (binding == STB_GLOBAL)) continue;
        int type = STT_NOTYPE;
        if (symbol.kind == Symbol::Kind::function) type = STT_FUNC;
        if (symbol.kind == Symbol::Kind::object) type = STT_OBJECT;
        entries.push_back({.st_name = append_string(names, symbol.name),
                           .st_value = symbol.value,
                           .st_size = symbol.size,
                           .st_info = static_cast<std::uint8_t>(ELF32_ST_INFO(binding, type)),
                           .st_shndx = section_index(symbol)});
      }
    };
    add_bound(STB_LOCAL);
    const auto first_global = static_cast<Word>(entries.size());
    add_bound(STB_GLOBAL);
    add(".symtab",
        {.sh_type = SHT_SYMTAB,
         .sh_link = static_cast<Word>(sections_.size() + 1),
         .sh_info = first_global,
         .sh_addralign = 4,
         .sh_entsize = sizeof(Elf32_Sym)},
        entries);
    add(".strtab", {.sh_type = SHT_STRTAB}, names);
  }

  Elf32_Ehdr file_header() const {
    return {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
            .e_type = ET_EXEC,
            .e_machine = EM_ALTERA_NIOS2,
            .e_version = EV_CURRENT,
            .e_entry = program_.entry,
            .e_phoff = sizeof(Elf32_Ehdr),
            .e_shoff = offset(),
            .e_ehsize = sizeof(Elf32_Ehdr),
            .e_phentsize = sizeof(Elf32_Phdr),
            .e_phnum = static_cast<Elf32_Half>(segments_.size()),
            .e_shentsize = sizeof(Elf32_Shdr),
            .e_shnum = static_cast<Elf32_Half>(sections_.size()),
            .e_shstrndx = static_cast<Elf32_Half>(sections_.size() - 1)};
  }

  const Program& program_;
  std::size_t contents_offset_;
  std::string contents_;
  std::string section_names_{'\0'};
  std::vector<Elf32_Phdr> segments_;
  std::vector<Elf32_Shdr> sections_{Elf32_Shdr{}};
};

}  // namespace

void write_elf(const Program& program, std::ostream& out) {
  write_elf_with_frames(program, {}, out);
}

void write_elf_with_frames(const Program& program, std::string_view frames, std::ostream& out) {
  if (program.sections.size() > kMaxSections) {
    throw std::length_error(fmt::format("ELF holds at most {} sections", kMaxSections));
  }
  Writer(program).write(frames, out);
}

}  // namespace n2sim
