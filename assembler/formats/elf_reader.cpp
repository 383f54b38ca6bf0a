#include <fmt/core.h>
#include <gelf.h>

#include <algorithm>
#include <map>

#include "assembler/formats/bytes.h"
#include "assembler/formats/dwarf_lines.h"
#include "assembler/formats/elf.h"
#include "assembler/formats/elf_file.h"
#include "assembler/formats/elf_note.h"
#include "assembler/formats/inference.h"

namespace n2sim {
namespace {

// Segments say what is loaded and where: at the physical address, from which start-up code may
// copy it. Section headers, if there are any, name the parts and leave out the filler between.
class Loader {
 public:
  explicit Loader(ElfFile& elf) : elf_(elf) {}

  std::vector<Section> load() {
    std::map<Word, const ElfFile::NamedSection*> by_offset;
    for (const auto& section : elf_.sections()) {
      if (is_loaded(section) && section.sh_type != SHT_NOBITS) {
        by_offset[section.sh_offset] = &section;
      }
    }
    for (const Elf32_Phdr& segment : elf_.segments()) load_bytes(segment, by_offset);

    // Nothing copies zeros, so they go where the program uses them.
    for (const auto& section : elf_.sections()) {
      if (is_loaded(section) && section.sh_type == SHT_NOBITS && !(section.sh_flags & SHF_TLS)) {
        place(described(section, section.sh_addr));
      }
    }
    for (const Elf32_Phdr& segment : elf_.segments()) {
      if (!by_offset.empty()) break;
      place({.name = ".bss",
             .address = segment.p_vaddr + segment.p_filesz,
             .size = segment.p_memsz - segment.p_filesz,
             .writable = true});
    }

    std::vector<Section> sections;
    sections.reserve(placed_.size());
    for (auto& [address, section] : placed_) sections.push_back(std::move(section));
    if (sections.empty()) elf_.fail("the ELF file has nothing to load");
    return sections;
  }

 private:
  static bool is_loaded(const Elf32_Shdr& section) {
    return (section.sh_flags & SHF_ALLOC) && section.sh_size > 0;
  }

  static Section described(const ElfFile::NamedSection& section, Address address) {
    return {.name = std::string(section.name),
            .address = address,
            .size = section.sh_size,
            .executable = (section.sh_flags & SHF_EXECINSTR) != 0,
            .writable = (section.sh_flags & SHF_WRITE) != 0};
  }

  void load_bytes(const Elf32_Phdr& segment,
                  const std::map<Word, const ElfFile::NamedSection*>& by_offset) {
    const auto first = by_offset.lower_bound(segment.p_offset);
    const auto last = by_offset.lower_bound(segment.p_offset + segment.p_filesz);
    for (auto part = first; part != last; ++part) {
      const auto& [offset, section] = *part;
      const Word within = offset - segment.p_offset;
      if (section->sh_size > segment.p_filesz - within) {
        elf_.fail_corrupt("a section runs past the end of its segment");
      }
      elf_.charge(section->name.size());
      place(described(*section, segment.p_paddr + within), offset);
    }
    const bool only_file_headers = segment.p_offset == 0 && !by_offset.empty();
    if (first == last && !only_file_headers) {
      place({.name = "segment",
             .address = segment.p_paddr,
             .size = segment.p_filesz,
             .executable = (segment.p_flags & PF_X) != 0,
             .writable = (segment.p_flags & PF_W) != 0},
            segment.p_offset);
    }
  }

  const Section* overlapped_by(const Section& section) const {
    const auto after = placed_.lower_bound(end_of(section));
    if (after == placed_.begin()) return nullptr;
    const Section& before = std::prev(after)->second;
    return end_of(before) > section.address ? &before : nullptr;
  }

  // With no offset into the file, the section is zeros.
  void place(Section section, std::optional<Word> offset = {}) {
    if (section.size == 0) return;
    elf_.charge(section.size);
    if (end_of(section) > kAddressSpaceBytes) elf_.fail_corrupt("it loads past address 0xffffffff");
    if (const Section* other = overlapped_by(section)) {
      if (!offset) return;  // .bss may take the place of bytes that were first copied elsewhere
      elf_.fail(fmt::format("{} and {} are both loaded at {:#010x}: mend the linker script",
                            other->name, section.name, std::max(other->address, section.address)));
    }
    if (offset) {
      const std::string_view bytes = elf_.bytes(*offset, section.size);
      section.bytes.assign(bytes.begin(), bytes.end());
    }
    const Address address = section.address;
    placed_.emplace(address, std::move(section));
  }

  ElfFile& elf_;
  std::map<std::uint64_t, Section> placed_;
};

Symbol::Kind kind_of(const GElf_Sym& entry) {
  if (entry.st_shndx == SHN_ABS) return Symbol::Kind::constant;
  switch (GELF_ST_TYPE(entry.st_info)) {
    case STT_FUNC: return Symbol::Kind::function;
    case STT_OBJECT: return Symbol::Kind::object;
    default: return Symbol::Kind::label;
  }
}

std::vector<Symbol> read_symbols(ElfFile& elf) {
  const auto table = std::ranges::find(elf.sections(), Word{SHT_SYMTAB}, &Elf32_Shdr::sh_type);
  if (table == elf.sections().end()) return {};
  Elf_Data* data = elf_getdata(table->handle, nullptr);
  if (data == nullptr) elf.fail_corrupt();

  std::vector<Symbol> symbols;
  GElf_Sym entry;
  for (int i = 0; gelf_getsym(data, i, &entry) != nullptr; ++i) {
    // The types after STT_FUNC name sections, files and offsets.
    if (entry.st_shndx == SHN_UNDEF || GELF_ST_TYPE(entry.st_info) > STT_FUNC) continue;
    const std::string_view name = elf.string(table->sh_link, entry.st_name);
    if (name.empty()) continue;
    symbols.push_back({.name = std::string(name),
                       .value = static_cast<Word>(entry.st_value),
                       .size = static_cast<Word>(entry.st_size),
                       .kind = kind_of(entry),
                       .global = GELF_ST_BIND(entry.st_info) != STB_LOCAL});
  }
  std::ranges::stable_sort(symbols, {}, &Symbol::value);
  return symbols;
}

// For these, libdw would open another file, or unpack a size that nothing has checked.
bool is_unsafe_for_libdw(const ElfFile::NamedSection& section) {
  return is_dwarf_section(section.name) &&
         (section.name.starts_with(".z") || section.name.contains("altlink"));
}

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

void require_nios2(const ElfFile& elf) {
  constexpr Word kR2Flag = 1;
  const GElf_Ehdr& header = elf.header();
  if (header.e_machine != EM_ALTERA_NIOS2) {
    elf.fail(fmt::format("this ELF file is for {}, not Nios II: build it with nios2-elf-gcc",
                         machine_name(header.e_machine)));
  }
  if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_ident[EI_DATA] != ELFDATA2LSB) {
    elf.fail("this ELF file is not 32-bit little-endian, as the cores are: build it with -mel");
  }
  if (header.e_flags & kR2Flag) {
    elf.fail("this is Nios II R2 code, and the cores run R1: build it with -march=r1");
  }
  if (header.e_type == ET_REL) {
    elf.fail(
        "this is an object file: link it with nios2-elf-gcc or nios2-elf-ld, or give its source");
  }
  if (header.e_type != ET_EXEC) {
    elf.fail("this ELF file is not a statically linked program: build it with nios2-elf-gcc");
  }
}

void warn(const ElfFile& elf, Program& program, const char* message) {
  program.warnings.push_back(
      {.severity = Severity::warning, .file = elf.path(), .message = message});
}

}  // namespace

Program read_elf_image(ElfFile& elf) {
  return {.sections = Loader(elf).load(),
          .symbols = read_symbols(elf),
          .entry = elf.entry(),
          .start = Program::Start::file_header};
}

void read_elf_lines(ElfFile& elf, Program& program) {
  if (elf.section(".debug_line") != nullptr &&
      (std::ranges::any_of(elf.sections(), is_unsafe_for_libdw) ||
       !read_dwarf_lines(elf.handle(), program))) {
    warn(elf, program, "the debug information cannot be read, so messages may lack source lines");
  }
}

Program read_elf(SourceFile file) {
  ElfFile elf(std::move(file), require_nios2);
  if (elf.has_interpreter()) {
    elf.fail("this is a Linux program: build it for bare metal with nios2-elf-gcc");
  }
  Program program = read_elf_image(elf);
  const auto* note = elf.section(kNoteSection);
  if (note == nullptr || !apply_note(elf.bytes(note->sh_offset, note->sh_size), program)) {
    if (note != nullptr) {
      warn(elf, program, "the file was changed after n2sim wrote it, so data may pass for code");
    }
    infer_code(program, elf.path());
  }
  read_elf_lines(elf, program);
  return program;
}

}  // namespace n2sim
