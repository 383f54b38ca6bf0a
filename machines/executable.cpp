#include "machines/executable.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/files.h"
#include "assembler/formats/elf.h"
#include "assembler/formats/elf_file.h"

namespace n2sim::machines {
namespace {

constexpr std::string_view kSupported = "AArch64, x86-64, RISC-V and MIPS32";
constexpr std::string_view kLinkStatically = "link it with -static -nostdlib -no-pie";

void require_plain_mips32(const ElfFile& elf) {
  constexpr Word kCompressed = 0x06000000;  // MIPS16 and microMIPS
  constexpr Word kRelease6 = 0x90000000;
  const Word flags = elf.header().e_flags;
  if (elf.header().e_ident[EI_CLASS] == ELFCLASS64 || (flags & EF_MIPS_ABI2) != 0) {
    elf.fail("64-bit MIPS is not supported: build it with -mabi=32");
  }
  if ((flags & kCompressed) != 0 || (flags & EF_MIPS_ARCH) >= kRelease6) {
    elf.fail("MIPS16, microMIPS and release 6 are not supported: build it with -mips32r2");
  }
}

Description machine_of(const ElfFile& elf) {
  const GElf_Ehdr& header = elf.header();
  const bool wide = header.e_ident[EI_CLASS] == ELFCLASS64;
  const bool big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  const auto require_usual_form = [&](bool usual) {
    if (!usual) elf.fail("this machine is supported only as little-endian, with its usual ABI");
  };
  switch (header.e_machine) {
    case EM_AARCH64: require_usual_form(wide && !big_endian); return aarch64();
    case EM_X86_64: require_usual_form(wide && !big_endian); return x86_64();
    case EM_RISCV: require_usual_form(!big_endian); return riscv(wide ? 8 : 4);
    case EM_MIPS: require_plain_mips32(elf); return mips(big_endian);
    case EM_ALTERA_NIOS2: elf.fail("this is a Nios II program: use n2sim run --calls");
    default:
      elf.fail(fmt::format("{} is not supported: n2sim-calls runs {}",
                           header.e_machine == EM_386 ? "32-bit x86"
                           : header.e_machine == EM_ARM
                               ? "32-bit Arm"
                               : fmt::format("ELF machine number {}", header.e_machine),
                           kSupported));
  }
}

// Linux runs such a file as it is, wherever it likes. MIPS would need its GOT relocated.
bool is_plain_static_pie(const ElfFile& elf) {
  const auto* dynamic = elf.section(".dynamic");
  if (dynamic == nullptr || elf.header().e_machine == EM_MIPS) return false;
  Elf_Data* data = elf_getdata(dynamic->handle, nullptr);
  bool is_program = false;
  GElf_Dyn entry;
  for (int i = 0; gelf_getdyn(data, i, &entry) != nullptr && entry.d_tag != DT_NULL; ++i) {
    constexpr std::array kSizesOfRelocations{DT_RELASZ, DT_RELSZ, DT_RELRSZ, DT_PLTRELSZ};
    if (std::ranges::contains(kSizesOfRelocations, entry.d_tag) && entry.d_un.d_val != 0) {
      return false;
    }
    is_program |= entry.d_tag == DT_FLAGS_1 && (entry.d_un.d_val & DF_1_PIE) != 0;
  }
  return is_program;
}

void require_static_program(const ElfFile& elf) {
  if (elf.header().e_type == ET_REL) {
    elf.fail(fmt::format("this is an object file: {}", kLinkStatically));
  }
  if (elf.has_interpreter()) {
    elf.fail(fmt::format("this program is dynamically linked: {}", kLinkStatically));
  }
  if (elf.header().e_type != ET_EXEC && !is_plain_static_pie(elf)) {
    elf.fail(fmt::format("this is a shared library, or a program that needs dynamic relocation: {}",
                         kLinkStatically));
  }
}

// A position-independent program is linked at 0, where a null pointer would find it.
void move_off_zero(Program& program, std::vector<Segment>& segments) {
  constexpr Address kBase = 0x10000000;
  if (segments.empty() || segments.back().address >= kBase) return;
  program.entry += kBase;
  for (Segment& segment : segments) segment.address += kBase;
  for (Section& section : program.sections) section.address += kBase;
  for (LineSpan& span : program.lines) span.address += kBase;
  for (Symbol& symbol : program.symbols) {
    if (symbol.kind != Symbol::Kind::constant) symbol.value += kBase;
  }
  std::ranges::stable_sort(program.symbols, {}, &Symbol::value);
}

// A linker that finds no entry symbol settles for the first instruction, and a subroutine that lies
// there would return, and pass for the whole program.
void check_entry(const ElfFile& elf, Program& program) {
  const auto text = std::ranges::find(program.sections, ".text", &Section::name);
  if (text == program.sections.end() || text->address != program.entry) return;
  bool may_be_chosen = false;
  for (const Symbol& symbol : program.symbols) {
    if (symbol.value != program.entry) continue;
    if (symbol.name.contains("start")) return;
    may_be_chosen |= symbol.global;
  }
  for (const std::string_view name : {"_start", "__start", "main"}) {
    const std::optional<Word> meant = find_symbol(program, name);
    if (!meant) continue;
    if (*meant == program.entry) return;
    const std::string message = fmt::format(
        "the program starts at its first instruction, {0}, and not at {1}: declare .global {1}, "
        "and link with -e {1}",
        describe_address(program, program.entry), name);
    if (!may_be_chosen) elf.fail(message);
    program.warnings.push_back(
        {.severity = Severity::warning, .file = elf.path(), .message = message});
    return;
  }
}

// For AArch64 and RISC-V, $d marks where data begins among the code, and $x where it ends. Some
// assemblers leave out the $x at the start of a file, so a function or a global label does as well.
std::map<Value, Value> code_of(const Program& program) {
  std::map<Value, Value> code;
  for (const Section& section : program.sections) {
    if (!section.executable) continue;
    const Value end = Value{section.address} + section.size;
    Value from = section.address;
    Value data_from = kNowhere;
    for (auto it = std::ranges::lower_bound(program.symbols, from, {}, &Symbol::value);
         it != program.symbols.end() && it->value < end; ++it) {
      const bool ends_data = it->name.starts_with("$x") || it->kind == Symbol::Kind::function ||
                             (it->global && it->value != data_from);
      if (data_from != kNowhere && ends_data) {
        from = it->value;
        data_from = kNowhere;
      } else if (data_from == kNowhere && (it->name == "$d" || it->name.starts_with("$d."))) {
        data_from = it->value;
        if (from < data_from) code[from] = data_from;
      }
    }
    if (data_from == kNowhere) code[from] = end;
  }
  return code;
}

// Assemblers and linkers leave marks that name nothing. Of those names that share an address, the
// last is shown, so among equals that becomes the one that the source mentions first.
void tidy_symbols(std::vector<Symbol>& symbols) {
  std::erase_if(symbols, [](const Symbol& symbol) {
    return symbol.name.starts_with('$') || symbol.name.starts_with(".L") || symbol.name == "_ftext";
  });
  std::ranges::reverse(symbols);
  std::ranges::stable_sort(symbols, {}, [](const Symbol& symbol) {
    const bool is_linkers =
        symbol.name.starts_with('_') && symbol.name != "_start" && symbol.name != "__start";
    return std::tuple(symbol.value, symbol.kind != Symbol::Kind::label, !is_linkers, symbol.global);
  });
}

// A MIPS file keeps this value even when it is stripped.
void add_global_pointer(const ElfFile& elf, bool big_endian, std::vector<Symbol>& symbols) {
  const auto* info = elf.section(".reginfo");
  if (!symbols.empty() || info == nullptr || info->sh_size < sizeof(Elf32_RegInfo)) return;
  const std::string_view bytes =
      elf.bytes(info->sh_offset + offsetof(Elf32_RegInfo, ri_gp_value), 4);
  const Value gp = number_in({reinterpret_cast<const std::uint8_t*>(bytes.data()), 4}, big_endian);
  symbols.push_back(
      {.name = "_gp", .value = static_cast<Word>(gp), .kind = Symbol::Kind::constant});
}

std::vector<Segment> read_segments(ElfFile& elf) {
  std::vector<Segment> segments;
  Value total = 0;
  for (const Elf32_Phdr& segment : elf.segments()) {
    if (segment.p_memsz == 0) continue;
    total += segment.p_memsz;
    if (total > kMaxElfBytes) {
      elf.fail(fmt::format("the program is over the limit of {} MiB", kMaxElfBytes >> 20));
    }
    if (elf.header().e_machine == EM_MIPS && Value{segment.p_vaddr} + segment.p_memsz > 1U << 31) {
      elf.fail("this program is linked for kernel addresses: link it below 0x80000000");
    }
    const auto granted = [&](Word flag, uc_prot permission) {
      return (segment.p_flags & flag) != 0 ? permission : UC_PROT_NONE;
    };
    segments.push_back(
        {segment.p_vaddr, segment.p_memsz,
         segment.p_filesz == 0 ? "" : std::string(elf.bytes(segment.p_offset, segment.p_filesz)),
         static_cast<std::uint32_t>(UC_PROT_READ | granted(PF_W, UC_PROT_WRITE) |
                                    granted(PF_X, UC_PROT_EXEC))});
  }
  std::ranges::stable_sort(segments, {}, &Segment::address);
  return segments;
}

}  // namespace

Executable read_executable(const std::filesystem::path& path) {
  SourceFile file{path, read_file(path)};
  if (!is_elf(file.text)) {
    throw InputError(path, fmt::format("this is not an ELF file: give a program that is assembled "
                                       "or compiled, and linked, for one of {}",
                                       kSupported));
  }
  ElfFile elf(std::move(file), [](const ElfFile& unread) { machine_of(unread); });
  require_static_program(elf);
  auto program = std::make_shared<Program>(read_elf_image(elf));
  read_elf_lines(elf, *program);
  std::vector<Segment> segments = read_segments(elf);
  if (elf.header().e_type == ET_DYN) move_off_zero(*program, segments);
  std::map<Value, Value> code = code_of(*program);
  tidy_symbols(program->symbols);
  check_entry(elf, *program);
  Description machine = machine_of(elf);
  add_global_pointer(elf, machine.big_endian, program->symbols);
  return {std::move(machine), std::move(program), std::move(segments), std::move(code)};
}

}  // namespace n2sim::machines
