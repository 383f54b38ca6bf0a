#include "testbench/fuzz/sketch.h"

#include <fmt/format.h>

#include <algorithm>

#include "sc_model/isa/disassembler.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::fuzz {
namespace {

std::size_t index_of(Label label) { return static_cast<std::size_t>(label); }

Word size_of(const Lines& lines) {
  const auto labels = std::ranges::count(lines, Line::Kind::label, &Line::kind);
  return static_cast<Word>(4 * (std::ssize(lines) - labels));
}

class Linker {
 public:
  Linker(const Sketch& sketch, const Board& board) : addresses_(sketch.labels.size()) {
    place(sketch.handler, board.exception_vector);
    place(sketch.text, text_address(sketch, board));
  }

  Address address(Label label) const { return addresses_[index_of(label)]; }

  Word word(const Line& line, Address pc) const {
    const Address target = address(line.label) + static_cast<Word>(line.addend);
    switch (line.fixup) {
      case Fixup::none: return line.word;
      case Fixup::branch: return line.word | kImm16.with(target - pc - 4);
      case Fixup::absolute: return line.word | kImm26.with(target >> 2);
      case Fixup::lo: return line.word | kImm16.with(target);
      case Fixup::hiadj: return line.word | kImm16.with((target + 0x8000) >> 16);
      case Fixup::word: return target;
      case Fixup::distance: return line.word | kImm16.with(target - address(line.origin));
    }
    return 0;
  }

 private:
  void place(const Lines& lines, Address pc) {
    for (const Line& line : lines) {
      if (line.kind == Line::Kind::label) {
        addresses_[index_of(line.label)] = pc;
      } else {
        pc += 4;
      }
    }
  }

  std::vector<Address> addresses_;
};

void add_section(Program& program, const Linker& linker, const char* name, const Lines& lines,
                 Address pc) {
  if (lines.empty()) return;
  Section section{name, pc, size_of(lines), {}, true};
  section.bytes.resize(section.size);
  auto byte = section.bytes.begin();
  for (const Line& line : lines) {
    if (line.kind == Line::Kind::label) continue;
    const Word word = linker.word(line, pc);
    for (const unsigned shift : {0, 8, 16, 24}) *byte++ = static_cast<std::uint8_t>(word >> shift);
    const Content content = line.kind == Line::Kind::data ? Content::data : Content::code;
    if (pc == section.address || program.contents.back().content != content) {
      program.contents.push_back({pc, 0, content});
    }
    program.contents.back().size += 4;
    pc += 4;
  }
  program.sections.push_back(std::move(section));
}

class Printer {
 public:
  Printer(const Sketch& sketch, const Board& board)
      : linker_(sketch, board), names_{"_start", "data", "end"} {
    names_.resize(sketch.labels.size());
    std::vector<bool> used(names_.size());
    for (const Lines* lines : {&sketch.handler, &sketch.text}) {
      for (const Line& line : *lines) {
        if (line.fixup != Fixup::none) used[index_of(line.label)] = true;
        if (line.fixup == Fixup::distance) used[index_of(line.origin)] = true;
      }
    }
    unsigned subroutines = 0;
    unsigned locals = 0;
    for (const Lines* lines : {&sketch.handler, &sketch.text}) {
      for (const Line& line : *lines) {
        const std::size_t index = index_of(line.label);
        if (line.kind != Line::Kind::label || !used[index] || !names_[index].empty()) continue;
        names_[index] = sketch.labels[index] == LabelKind::subroutine
                            ? fmt::format("f{}", ++subroutines)
                            : fmt::format("L{}", ++locals);
      }
    }
  }

  std::string print(const Lines& lines, Address pc) const {
    const Line zero{.kind = Line::Kind::data};
    std::string text;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      if (line->kind == Line::Kind::label) {
        if (!name(line->label).empty()) text += name(line->label) + ":\n";
        continue;
      }
      const auto zeros =
          std::find_if(line, lines.end(), [&](const Line& next) { return next != zero; }) - line;
      if (zeros > 1) {
        text += fmt::format("    .skip {}\n", 4 * zeros);
        line += zeros - 1;
        pc += static_cast<Word>(4 * zeros);
      } else {
        text += fmt::format("    {}\n", statement(*line, pc));
        pc += 4;
      }
    }
    return text;
  }

 private:
  const std::string& name(Label label) const { return names_[index_of(label)]; }

  std::string operand(const Line& line) const {
    std::string target = name(line.label);
    if (line.addend != 0) target += fmt::format("{:+}", line.addend);
    if (line.fixup == Fixup::lo) return fmt::format("%lo({})", target);
    if (line.fixup == Fixup::hiadj) return fmt::format("%hiadj({})", target);
    return line.fixup == Fixup::distance ? fmt::format("{}-{}", target, name(line.origin)) : target;
  }

  std::string statement(const Line& line, Address pc) const {
    const Word word = linker_.word(line, pc);
    const bool misaligned_branch = line.fixup == Fixup::branch && line.addend % 4 != 0;
    if (line.fixup == Fixup::word) return ".word " + operand(line);
    if (line.kind == Line::Kind::data) return fmt::format(".word {:#010x}", word);
    if (line.fixup == Fixup::none || line.fixup == Fixup::branch || line.fixup == Fixup::absolute) {
      std::string text = disassemble(word, pc, [&](Address) { return operand(line); });
      if (misaligned_branch) return fmt::format(".word {:#010x}  # {}", word, text);
      if (!text.starts_with(".word")) return text;
      const std::string_view meaning = instruction_of(word).name;
      return fmt::format("{}  # {}", text, meaning.empty() ? "illegal" : meaning);
    }
    const Instruction& row = instruction_of(word);
    const std::string_view a = n2sim::name(register_a(word));
    const std::string_view b = n2sim::name(register_b(word));
    if (row.form == Form::b_memory)
      return fmt::format("{} {}, {}({})", row.name, b, operand(line), a);
    return fmt::format("{} {}, {}, {}", row.name, b, a, operand(line));
  }

  Linker linker_;
  std::vector<std::string> names_;  // empty for a label that nothing uses
};

}  // namespace

std::size_t Sketch::instruction_count() const {
  return static_cast<std::size_t>(
      std::ranges::count(handler, Line::Kind::instruction, &Line::kind) +
      std::ranges::count(text, Line::Kind::instruction, &Line::kind));
}

Address text_address(const Sketch& sketch, const Board& board) {
  const Word handler_size = size_of(sketch.handler);
  return handler_size == 0 ? board.reset_vector : board.exception_vector + handler_size;
}

Program to_program(const Sketch& sketch, const Board& board) {
  const Linker linker(sketch, board);
  Program program{.entry = linker.address(Label::start), .start = Program::Start::start_symbol};
  if (size_of(sketch.handler) != 0) {
    add_section(program, linker, ".exceptions", sketch.handler, board.exception_vector);
    program.anchors.push_back(board.exception_vector);
  }
  add_section(program, linker, ".text", sketch.text, text_address(sketch, board));
  return program;
}

std::string to_source(const Sketch& sketch, const Board& board) {
  const Printer printer(sketch, board);
  std::string text;
  if (size_of(sketch.handler) != 0) {
    text += "    .section .exceptions, \"ax\"\n";
    text += printer.print(sketch.handler, board.exception_vector);
    text += "\n    .text\n";
  }
  text += "    .global _start\n" + printer.print(sketch.text, text_address(sketch, board));

  // The assembler warns of these registers unless it is told not to.
  const auto names = [&](std::string_view reg) {
    return std::ranges::any_of(std::array{" {},", " {}\n", "({})"}, [&](const char* place) {
      return text.contains(fmt::format(fmt::runtime(place), reg));
    });
  };
  return fmt::format("{}{}{}", names("at") ? "    .set noat\n" : "",
                     names("bt") || names("ba") ? "    .set nobreak\n" : "", text);
}

}  // namespace n2sim::fuzz
