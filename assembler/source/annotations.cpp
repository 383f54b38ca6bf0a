#include "assembler/source/annotations.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "assembler/source/guest.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::assembly {
namespace {

// Walks the image once, from low addresses to high.
class SpanWriter {
 public:
  SpanWriter(Program& program, Workspace& workspace) : program_(program), workspace_(workspace) {}

  void add(const OutputSection& output) {
    at_ = output.address;
    first_span_ = program_.contents.size();
    if (output.name == ".exceptions") program_.anchors.push_back(output.address);
    for (const InputSection* input : output.inputs) {
      if (input->size == 0) continue;
      extend(input->address, Content::padding);
      if (input->moved.empty()) {
        for (const auto& [number, subsection] : input->subsections) add(*input, subsection);
      }
      extend(input->address + input->size, input->moved.empty() ? Content::padding : Content::data);
    }
    extend(output.address + output.size, Content::padding);
  }

 private:
  void add(const InputSection& section, const Subsection& subsection) {
    const std::vector<Mark>& marks = subsection.marks;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const Mark& mark = marks[i];
      const Address end = section.address + subsection.end_of_mark(i);
      if (mark.kind == Mark::Kind::org) placed_ = end;
      if (end == at_) continue;
      if (mark.kind == Mark::Kind::code) note_instruction(mark.place);
      const Content content = content_of(marks, i, end);
      if (content != Content::padding) add_line(mark.place, end);
      extend(end, content);
    }
  }

  Content content_of(const std::vector<Mark>& marks, std::size_t i, Address end) const {
    if (marks[i].kind == Mark::Kind::code) return Content::code;
    if (marks[i].kind == Mark::Kind::data) return Content::data;
    if (marks[i].kind != Mark::Kind::nops || (end - at_) % 4 != 0) return Content::padding;
    while (i < marks.size() && marks[i].kind != Mark::Kind::code &&
           marks[i].kind != Mark::Kind::data)
      ++i;
    const bool before_data = i < marks.size() && marks[i].kind == Mark::Kind::data;
    const bool after_code =
        !program_.contents.empty() && program_.contents.back().content == Content::code;
    return after_code && !before_data ? Content::code : Content::padding;
  }

  void note_instruction(Place place) {
    if (std::cmp_equal(placed_, at_)) program_.anchors.push_back(at_);
    const bool misaligned = at_ % 4 != 0;
    if (misaligned && !was_misaligned_) {
      workspace_.reporter.warning(
          place, fmt::format("this instruction is at {:#x}, which is not a multiple of 4, so it "
                             "cannot run: put .balign 4 before it and its label",
                             at_));
    }
    was_misaligned_ = misaligned;
  }

  void extend(Address end, Content content) {
    if (end == at_) return;
    std::vector<ContentSpan>& spans = program_.contents;
    if (spans.size() == first_span_ || spans.back().content != content) {
      spans.push_back({at_, 0, content});
    }
    spans.back().size += end - at_;
    at_ = end;
  }

  // What a macro emits belongs to the line that calls it.
  void add_line(Place place, Address end) {
    place = workspace_.sources.outermost(place);
    std::vector<LineSpan>& spans = program_.lines;
    const unsigned line = workspace_.sources.line_of(place, spans.empty() ? 1 : spans.back().line);
    if (spans.empty() || spans.back().line != line || spans.back().file != place.file ||
        spans.back().address + spans.back().size != at_) {
      spans.push_back({at_, 0, place.file, line});
    }
    spans.back().size += end - at_;
  }

  Program& program_;
  Workspace& workspace_;
  Address at_ = 0;
  std::size_t first_span_ = 0;  // of the current section
  std::int64_t placed_ = -1;    // where the last .org led
  bool was_misaligned_ = false;
};

void add_symbol(Program& program, const Name& name, Evaluator& evaluator) {
  if (name.is_temporary() || name.replaced || name.link != nullptr) return;
  if (name.kind == Name::Kind::undefined) return;
  if (name.kind == Name::Kind::label && !name.position.subsection->section->flags.loaded) return;
  const Resolved value = evaluator.evaluate({&name});
  if (value.problem != Resolved::Problem::none) return;
  const Resolved size = evaluator.evaluate(name.size);
  program.symbols.push_back({.name = std::string(name.text),
                             .value = static_cast<Word>(value.number),
                             .size = size.is_constant() ? static_cast<Word>(size.number) : 0,
                             .kind = value.is_constant() ? Symbol::Kind::constant : name.type,
                             .global = name.global});
}

void warn_of_stranded_labels(const Unit& unit) {
  for (const auto& [label, after] : unit.emitter.stranded_labels()) {
    if (!label->used || !after.subsection->section->flags.loaded) continue;
    const Word padding = section_offset(after) - section_offset(label->position);
    if (padding == 0) continue;
    unit.reporter.warning(label->place,
                          fmt::format("{} is left on padding, {} byte{} before what follows it: "
                                      "put .balign 4 before the label",
                                      quote(label->text), padding, padding == 1 ? "" : "s"));
  }
}

void list_host_sections(Guest& guest, const Units& units) {
  for (std::size_t i = guest.sources; i < units.size(); ++i) {
    for (const InputSection& input : units[i].emitter.sections()) {
      if (!input.flags.loaded || input.size == 0) continue;
      guest.host_sections.push_back({.name = std::string(input.name),
                                     .address = static_cast<Address>(input.address),
                                     .size = static_cast<Word>(input.size),
                                     .writable = input.flags.writable});
    }
  }
}

void reserve_room(Program& program, const Units& units, const Layout& layout) {
  std::size_t marks = 0;
  for (const OutputSection& output : layout.sections) {
    for (const InputSection* input : output.inputs) {
      for (const auto& [number, subsection] : input->subsections) marks += subsection.marks.size();
    }
  }
  program.lines.reserve(marks);
  std::size_t names = 0;
  for (const Unit& unit : units) names += unit.names.all().size();
  program.symbols.reserve(names);
}

// Of the symbols at one address, the last is the one that names it: a function or a global one,
// or else the first in the source. Keys are sorted, as they are much cheaper to move.
void sort_symbols(std::vector<Symbol>& symbols) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
  keys.reserve(symbols.size());
  for (const Symbol& symbol : symbols) {
    const unsigned rank = (symbol.kind == Symbol::Kind::function ? 2 : 0) + (symbol.global ? 1 : 0);
    keys.emplace_back(std::uint64_t{symbol.value} * 4 + rank, ~keys.size());
  }
  std::ranges::stable_sort(keys);
  std::vector<Symbol> sorted;
  sorted.reserve(symbols.size());
  for (const auto& key : keys) sorted.push_back(std::move(symbols[~key.second]));
  symbols = std::move(sorted);
}

void choose_entry(Program& program) {
  const auto first = std::ranges::find(program.contents, Content::code, &ContentSpan::content);
  if (const std::optional<Word> start = find_symbol(program, "_start")) {
    std::tie(program.entry, program.start) = std::pair(*start, Program::Start::start_symbol);
  } else if (const std::optional<Word> main = find_symbol(program, "main")) {
    std::tie(program.entry, program.start) = std::pair(*main, Program::Start::main_symbol);
  } else if (first != program.contents.end()) {
    program.entry = first->address;
  } else if (!program.sections.empty()) {
    program.entry = program.sections.front().address;
  }
}

// EPFL's programs put a handler at the vector just by starting with a jump over it.
void anchor_after_reset_jump(Program& program, const AssemblyOptions& options) {
  if (program.sections.empty() || options.exception_vector != options.origin + 4) return;
  const ContentSpan& first = program.contents.front();
  if (first.address != options.origin || first.content != Content::code || first.size < 8) return;
  const Instruction& row = instruction_of(load_word(program.sections.front().bytes.data()));
  if (row.action == Action::jump || row.form == Form::branch) {
    program.anchors.push_back(options.exception_vector);
  }
}

}  // namespace

void annotate(Program& program, const Units& units, const Layout& layout, const Globals& globals,
              Workspace& workspace) {
  reserve_room(program, units, layout);
  SpanWriter spans(program, workspace);
  for (const OutputSection& output : layout.sections) spans.add(output);
  anchor_after_reset_jump(program, workspace.options);
  std::ranges::sort(program.anchors);
  program.anchors.erase(std::ranges::unique(program.anchors).begin(), program.anchors.end());

  std::ptrdiff_t guest_symbols = 0;
  Guest* guest = workspace.options.guest;
  for (std::size_t i = 0; i < units.size(); ++i) {
    for (const Name& name : units[i].names.all()) add_symbol(program, name, workspace.evaluator);
    warn_of_stranded_labels(units[i]);
    if (guest != nullptr && i < guest->sources) guest_symbols = std::ssize(program.symbols);
  }
  if (guest != nullptr) {
    guest->host_symbols.assign(program.symbols.begin() + guest_symbols, program.symbols.end());
    list_host_sections(*guest, units);
  }
  for (const Name& name : globals.provided()) add_symbol(program, name, workspace.evaluator);
  sort_symbols(program.symbols);
  choose_entry(program);
}

}  // namespace n2sim::assembly
