#include "assembler/source/listing.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "sc_model/isa/disassembler.h"

namespace n2sim::assembly {
namespace {

constexpr Word kMostDataRows = 8;  // of one statement

// Up to four bytes.
struct Row {
  std::string address;
  std::string bytes;
  std::string instruction;
};

class ListingWriter {
 public:
  ListingWriter(const Sources& sources, const Program& program)
      : sources_(sources), program_(program) {}

  std::string write(std::span<const ListedStatement> statements) {
    for (const ListedStatement& statement : statements) add(statement);
    for (const auto& [file, line] : shown_) show_lines_before(file, line_count(file) + 1);
    text_ += "\nSections\n";
    for (const Section& section : program_.sections) {
      text_ +=
          fmt::format("      {:08x} {:<8x}  {}\n", section.address, section.size, section.name);
    }
    text_ += "\nSymbols\n";
    for (const Symbol& symbol : program_.symbols) {
      text_ += fmt::format("      {:08x} {:<8}  {}\n", symbol.value,
                           symbol.global ? "global" : "local", symbol.name);
    }
    return std::move(text_);
  }

 private:
  unsigned line_count(std::uint32_t file) const {
    const Sources::File& source = sources_[file];
    return source.line_starts.size() -
           (source.line_starts.back() == source.source.text.size() ? 1 : 0);
  }

  void put(std::string_view line, const Row& row, std::string_view source) {
    text_ += fmt::format("{:>5} {:8} {:8}  {}", line, row.address, row.bytes, source);
    text_.erase(text_.find_last_not_of(" \t") + 1);
    text_ += '\n';
  }

  void put_line(std::uint32_t file, unsigned line, const Row& row) {
    if (current_file_ != file) {
      text_ += fmt::format("{}{}\n", current_file_ ? "\n" : "", sources_[file].source.path);
    }
    current_file_ = file;
    shown_[file] = line;
    put(std::to_string(line), row, sources_.line_text(file, line));
  }

  void show_lines_before(std::uint32_t file, unsigned line) {
    while (shown_[file] + 1 < line) put_line(file, shown_[file] + 1, {});
  }

  void add(const ListedStatement& statement) {
    const std::uint32_t file = statement.place.file;
    const bool is_line = statement.depth == 0;
    if (is_line && sources_[file].built_in) return;
    const std::vector<Row> rows = rows_of(statement);
    const bool several_instructions = rows.size() > 1 && !rows.front().instruction.empty();
    const Row first = rows.empty() || several_instructions ? Row{} : rows.front();
    if (is_line) {
      const unsigned line = sources_.line_of(statement.place);
      show_lines_before(file, line);
      if (shown_[file] != line) {
        put_line(file, line, first);
      } else if (!first.address.empty()) {
        put("", first, "");
      }
    } else if (!rows.empty() || !sources_[file].built_in) {
      put("", first, fmt::format("{:>>{}} {}", "", statement.depth, statement.expanded));
    }
    for (std::size_t i = several_instructions ? 0 : 1; i < rows.size(); ++i) {
      const std::string& instruction = rows[i].instruction;
      put("", rows[i], instruction.empty() ? "" : "= " + instruction);
    }
  }

  std::vector<Row> rows_of(const ListedStatement& statement) const {
    std::vector<Row> rows;
    const Subsection& subsection = *statement.subsection;
    const InputSection& input = *subsection.section;
    for (std::size_t i = statement.first_mark; input.flags.loaded && i < statement.end_mark; ++i) {
      const Mark& mark = subsection.marks[i];
      if (mark.kind != Mark::Kind::code && mark.kind != Mark::Kind::data) continue;
      const Word start = subsection.section_offset(mark.offset, mark.gaps);
      add_rows(rows, input.address_of(start), subsection.end_of_mark(i) - start, mark.kind);
    }
    return rows;
  }

  void add_rows(std::vector<Row>& rows, Address address, Word size, Mark::Kind kind) const {
    const auto after = std::ranges::upper_bound(program_.sections, address, {}, &Section::address);
    if (size == 0 || after == program_.sections.begin()) return;
    const Section& section = *std::prev(after);
    const Word start = address - section.address;
    if (start + size > section.bytes.size())
      return rows.push_back({fmt::format("{:08x}", address)});
    for (Word at = 0; at < size; at += 4) {
      const std::uint8_t* bytes = &section.bytes[start + at];
      Row& row = rows.emplace_back(Row{fmt::format("{:08x}", address + at)});
      if (kind == Mark::Kind::code) {
        row.bytes = fmt::format("{:08x}", load_word(bytes));
        row.instruction = disassemble(load_word(bytes), address + at);
      } else if (at == 4 * kMostDataRows) {
        row.bytes = "...";
        return;
      } else {
        for (Word i = 0; i < std::min(size - at, 4U); ++i)
          row.bytes += fmt::format("{:02x}", bytes[i]);
      }
    }
  }

  const Sources& sources_;
  const Program& program_;
  std::string text_;
  std::map<std::uint32_t, unsigned> shown_;  // the last line of each file
  std::optional<std::uint32_t> current_file_;
};

}  // namespace

ListedStatement begin_listed(Cursor statement, std::size_t depth, const Subsection& subsection) {
  return {.place = statement.place(),
          .depth = depth,
          .expanded = std::string(depth == 0 ? "" : statement.take_rest()),
          .subsection = &subsection,
          .first_mark = subsection.marks.size()};
}

void end_listed(ListedStatement& listed) { listed.end_mark = listed.subsection->marks.size(); }

std::string make_listing(std::span<const ListedStatement> statements, const Sources& sources,
                         const Program& program) {
  return ListingWriter(sources, program).write(statements);
}

}  // namespace n2sim::assembly
