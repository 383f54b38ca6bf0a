// A program as lines that can be moved, changed and left out, because addresses are still labels.
#pragma once

#include <string>
#include <vector>

#include "assembler/program.h"
#include "sc_model/platform/board.h"

namespace n2sim::fuzz {

// An index into Sketch::labels.
enum class Label : std::uint32_t { start, data, end };

enum class LabelKind : std::uint8_t { fixed, subroutine, local };

// How a line's label gets into its word.
enum class Fixup : std::uint8_t {
  none,
  branch,
  absolute,
  lo,
  hiadj,
  word,
  distance,  // from Line::origin, as a 16-bit offset
};

struct Line {
  enum class Kind : std::uint8_t { instruction, data, label };

  Word word = 0;
  Fixup fixup = Fixup::none;
  Label label{};  // that it uses or defines
  SignedWord addend = 0;
  Label origin{};
  Kind kind = Kind::instruction;

  bool uses(Label other) const {
    return (fixup != Fixup::none && label == other) ||
           (fixup == Fixup::distance && origin == other);
  }
  bool operator==(const Line&) const = default;
};

using Lines = std::vector<Line>;

struct Sketch {
  std::vector<LabelKind> labels{3, LabelKind::fixed};
  Lines handler;  // at the exception vector
  Lines text;

  Label new_label(LabelKind kind) {
    labels.push_back(kind);
    return static_cast<Label>(labels.size() - 1);
  }
  std::size_t instruction_count() const;
};

// The image that the assembler makes of to_source(), with no symbols or lines, but far sooner.
Program to_program(const Sketch& sketch, const Board& board);
std::string to_source(const Sketch& sketch, const Board& board);

// Of the first line of the text.
Address text_address(const Sketch& sketch, const Board& board);

}  // namespace n2sim::fuzz
