#include "waves/page/code_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "testbench/bench/describe.h"

namespace n2sim::page {
namespace {

constexpr Address kContextBytes = 4 * 16;
constexpr Number kDisassemblyFile = 0;

template <class Span>
const Span* covering(const std::vector<Span>& spans, Address address) {
  const auto after = std::ranges::upper_bound(spans, address, {}, &Span::address);
  if (after == spans.begin() || address - after[-1].address >= after[-1].size) return nullptr;
  return &after[-1];
}

const LineSpan* source_of(const Program& program, SourceFinder& sources, Address pc) {
  const LineSpan* span = covering(program.lines, pc);
  return span != nullptr && !sources.text(span->file).empty() ? span : nullptr;
}

bool is_code(const Program& program, Address address) {
  const ContentSpan* span = covering(program.contents, address);
  return span != nullptr && span->content == Content::code;
}

// With its place in a source that the program names but does not hold.
std::string listing_line(const Program& program, Address pc, Word word) {
  std::string line = fmt::format("{:08x}  {}", pc, describe_instruction(program, pc, word));
  if (const LineSpan* span = covering(program.lines, pc); span != nullptr && span->address == pc) {
    line += fmt::format(" # {}:{}", base_name(program.files.at(span->file).path), span->line);
  }
  return line;
}

}  // namespace

Number CodeTable::row_of(Address pc, Word word) {
  const auto [entry, added] = rows_.try_emplace({pc, word}, keys_.size());
  if (added) keys_.emplace_back(pc, word);
  return entry->second;
}

// Gives the line of each instruction in it.
std::map<CodeTable::Key, Number> CodeTable::write_disassembly(Archive& archive,
                                                              const Program& program,
                                                              SourceFinder& sources,
                                                              const Memory& memory) const {
  std::map<Key, Number> lines;
  for (const auto& [pc, word] : keys_) {
    if (source_of(program, sources, pc) != nullptr) continue;
    lines[{pc, word}];
    for (Address near = pc - kContextBytes; near != pc + kContextBytes; near += 4) {
      if (is_code(program, near)) lines[{near, memory.word(near)}];
    }
  }

  std::string text;
  Number count = 0;
  const auto add_line = [&](std::string line) {
    std::ranges::replace(line, '\n', ' ');  // a symbol in an ELF file may hold anything
    text += line + '\n';
    return ++count;
  };
  Address previous = 0;
  for (auto& [key, line] : lines) {
    const auto [pc, word] = key;
    if (count != 0 && pc - previous > 4) add_line("  ...");
    auto symbol = std::ranges::lower_bound(program.symbols, pc, {}, &Symbol::value);
    for (; symbol != program.symbols.end() && symbol->value == pc; ++symbol) {
      if (symbol->kind != Symbol::Kind::constant) add_line(symbol->name + ":");
    }
    line = add_line(listing_line(program, pc, word));
    previous = pc;
  }
  archive.add_row("file", {{"name", kNone}, {"text", archive.text(text)}});
  return lines;
}

void CodeTable::write(Archive& archive, const Program& program, SourceFinder& sources,
                      const Memory& memory) const {
  const std::map<Key, Number> listed = write_disassembly(archive, program, sources, memory);
  std::map<unsigned, Number> file_rows;  // a file that the window never enters is left out
  const auto file_row = [&](unsigned index) {
    const auto [entry, added] = file_rows.try_emplace(index, file_rows.size() + 1);
    if (added) {
      const SourceFile& file = program.files.at(index);
      archive.add_row("file", {{"name", archive.text(base_name(file.path))},
                               {"text", archive.text(sources.text(index))}});
    }
    return entry->second;
  };
  for (const auto& [pc, word] : keys_) {
    const LineSpan* source = source_of(program, sources, pc);
    archive.add_row("instruction",
                    {{"pc", pc},
                     {"text", archive.text(describe_instruction(program, pc, word))},
                     {"file", source != nullptr ? file_row(source->file) : kDisassemblyFile},
                     {"line", source != nullptr ? source->line : listed.at({pc, word})}});
  }
}

}  // namespace n2sim::page
