// Macros and repetitions: their bodies, their arguments, and substitution.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/source/cursor.h"

namespace n2sim::assembly {

struct StoredStatement {
  std::string text;
  Place place;
  bool verbatim = false;
};

struct Parameter {
  std::string name;
  std::string fallback;
  bool required = false;
  bool takes_rest = false;
};

// A repetition is a macro with no name and at most one parameter.
struct Macro {
  std::string name;
  Place place;
  std::vector<Parameter> parameters;
  std::vector<StoredStatement> body;
};

// These read the rest of a statement, and throw StatementError.
std::vector<Parameter> read_parameters(Cursor& text);
std::vector<std::string> read_arguments(const Macro& macro, Cursor& text);  // one a parameter
std::vector<std::string> read_list(Cursor& text);

// Replaces \name, \() and \@. Gives up once `out` is longer than `max_size`.
void substitute(std::string& out, std::string_view text, const Macro& macro,
                const std::string* arguments, std::uint64_t serial, std::size_t max_size);

}  // namespace n2sim::assembly
