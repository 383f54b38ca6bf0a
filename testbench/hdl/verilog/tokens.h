// Preprocessed Verilog as tokens that know where in the user's files they came from.
#pragma once

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

struct Token {
  // A word is a name, a keyword or a part of a number. A task is a $ and the word after it.
  enum class Kind : std::uint8_t { word, escaped_name, task, string, directive, other };

  std::string_view text;
  Place place;
  Kind kind = Kind::other;
  bool joined = false;  // to the one before, with no space between
};

// Comments are dropped, and with them Verilator's own directions, some of which run programs.
// Throws if the text came from any file but the copies of `sources`.
std::vector<Token> read_tokens(std::string_view text, const SourceSet& sources, bool trusted);

}  // namespace n2sim::hdl
