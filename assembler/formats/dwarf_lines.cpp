#include "assembler/formats/dwarf_lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <utility>

#include "assembler/formats/bytes.h"

namespace n2sim {
namespace {

using Byte = std::uint8_t;
constexpr std::uint16_t kDwarfVersion = 3;

// By the offset of each one's line table.
std::unordered_map<Dwarf_Off, Dwarf_Die> units_of(Dwarf* dwarf) {
  std::unordered_map<Dwarf_Off, Dwarf_Die> units;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die entry;
  while (dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &entry, nullptr) == 0) {
    Dwarf_Attribute table;
    Dwarf_Word offset = 0;
    const bool has_code =
        dwarf_hasattr(&entry, DW_AT_low_pc) != 0 || dwarf_hasattr(&entry, DW_AT_ranges) != 0;
    if (has_code && dwarf_formudata(dwarf_attr(&entry, DW_AT_stmt_list, &table), &offset) == 0) {
      units.emplace(offset, entry);
    }
  }
  return units;
}

class LineCollector {
 public:
  explicit LineCollector(Program& program) : program_(program) {}

  // A row holds until the next one's address.
  void add_table(Dwarf_Lines* rows, std::size_t count, Dwarf_Die* unit) {
    std::optional<Dwarf_Addr> sequence_end;
    for (std::size_t i = 0; i + 1 < count; ++i) {
      Dwarf_Line* row = dwarf_onesrcline(rows, i);
      Dwarf_Addr start = 0;
      Dwarf_Addr end = 0;
      int line = 0;
      bool ends_sequence = false;
      dwarf_lineaddr(row, &start);
      dwarf_lineaddr(dwarf_onesrcline(rows, i + 1), &end);
      dwarf_lineno(row, &line);
      dwarf_lineendsequence(row, &ends_sequence);
      if (ends_sequence) sequence_end = start;
      if (ends_sequence || line <= 0 || end <= start || end >= kAddressSpaceBytes) continue;
      // libdw sorts a sequence's end before a last row that covers nothing.
      if (start == sequence_end && unit != nullptr && dwarf_haspc(unit, start) == 0) continue;
      if (const char* path = dwarf_linesrc(row, nullptr, nullptr)) {
        program_.lines.push_back({static_cast<Address>(start), static_cast<Word>(end - start),
                                  file_index(path), static_cast<unsigned>(line)});
      }
    }
  }

  // The linker leaves the lines of discarded functions at address 0, on top of one another.
  void drop_overlaps() {
    std::ranges::stable_sort(program_.lines, {}, &LineSpan::address);
    std::vector<LineSpan> kept;
    for (const LineSpan& span : program_.lines) {
      if (kept.empty() || end_of(kept.back()) <= span.address) kept.push_back(span);
    }
    program_.lines = std::move(kept);
  }

 private:
  unsigned file_index(std::string_view path) {
    const auto [entry, added] = file_indexes_.try_emplace(path, program_.files.size());
    if (added) program_.files.push_back({.path = std::string(path)});
    return entry->second;
  }

  Program& program_;
  std::unordered_map<std::string_view, unsigned> file_indexes_;  // the text is libdw's
};

// Signed LEB128. For a value that is not negative, that is valid unsigned LEB128 too.
void append_leb128(std::string& out, std::int64_t value) {
  for (; value < -64 || value > 63; value >>= 7) append(out, static_cast<Byte>(value | 0x80));
  append(out, static_cast<Byte>(value & 0x7f));
}

std::string with_length(const std::string& body) {
  std::string out;
  append(out, static_cast<Word>(body.size()));
  return out + body;
}

std::string line_header(const Program& program) {
  // Byte addresses; every row a statement; a line base and range that go unused; nine opcodes.
  std::string header{1, 1, 0, 1, 10};
  header += {0, 1, 1, 1, 1, 0, 0, 0, 1};  // how many operands each opcode takes
  header += '\0';                         // no folders
  for (const SourceFile& file : program.files) {
    append_string(header, file.path.empty() ? "?" : file.path);
    header.append(3, '\0');  // no folder, time or size
  }
  return header + '\0';
}

// One sequence for each run of adjacent spans.
std::string line_program(const std::vector<LineSpan>& lines) {
  std::string out;
  const auto emit = [&](Byte opcode, std::int64_t operand) {
    append(out, opcode);
    append_leb128(out, operand);
  };
  for (auto span = lines.begin(); span != lines.end();) {
    append(out, Byte{0}, Byte{5}, Byte{DW_LNE_set_address}, span->address);
    LineSpan previous{.address = span->address, .size = 0, .file = 0, .line = 1};
    for (; span != lines.end() && span->address == end_of(previous); previous = *span++) {
      if (span->file != previous.file) emit(DW_LNS_set_file, span->file + 1);
      emit(DW_LNS_advance_line, std::int64_t{span->line} - previous.line);
      append(out, Byte{DW_LNS_copy});
      emit(DW_LNS_advance_pc, span->size);
    }
    out += {0, 1, DW_LNE_end_sequence};
  }
  return out;
}

}  // namespace

bool is_dwarf_section(std::string_view name) {
  const auto starts = [&](std::string_view prefix) { return name.starts_with(prefix); };
  return starts(".debug_") || starts(".zdebug_") || starts(".gnu_debug") || starts(".zgnu_debug") ||
         starts(".gnu.debuglto_");
}

bool read_dwarf_lines(Elf* elf, Program& program) {
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(
      dwarf_begin_elf(elf, DWARF_C_READ, nullptr), dwarf_end);
  if (!dwarf) return false;
  LineCollector collector(program);
  auto units = units_of(dwarf.get());
  Dwarf_Off offset = 0;
  Dwarf_Off next = 0;
  Dwarf_CU* unit = nullptr;  // which libdw finds only for tables older than DWARF 5
  Dwarf_Lines* rows = nullptr;
  std::size_t count = 0;
  int status = 0;
  while ((status = dwarf_next_lines(dwarf.get(), offset, &next, &unit, nullptr, nullptr, &rows,
                                    &count)) == 0) {
    const auto found = units.find(std::exchange(offset, next));
    collector.add_table(rows, count, found == units.end() ? nullptr : &found->second);
  }
  collector.drop_overlaps();
  return status > 0;
}

// Tools find a line table through a compilation unit, so there is one for the whole program.
DwarfSections make_dwarf_lines(const Program& program) {
  DwarfSections sections;
  sections.abbrev = {1, DW_TAG_compile_unit, DW_CHILDREN_no};
  sections.abbrev += {DW_AT_stmt_list, DW_FORM_data4, DW_AT_low_pc, DW_FORM_addr};
  sections.abbrev += {DW_AT_high_pc, DW_FORM_addr, DW_AT_language, DW_FORM_data2};
  sections.abbrev += {DW_AT_name, DW_FORM_string, 0, 0, 0};

  std::string unit;
  append(unit, kDwarfVersion, Word{0}, Byte{sizeof(Address)});
  append(unit, Byte{1}, Word{0}, program.lines.front().address,
         static_cast<Address>(end_of(program.lines.back())), std::uint16_t{DW_LANG_Mips_Assembler});
  append_string(unit, program.files.front().path);
  sections.info = with_length(unit);

  std::string table;
  append(table, kDwarfVersion);
  sections.line =
      with_length(table + with_length(line_header(program)) + line_program(program.lines));
  return sections;
}

}  // namespace n2sim
