// Reads expressions, with the operators and the precedence of GNU as.
#pragma once

#include <utility>

#include "assembler/source/cursor.h"
#include "assembler/source/emitter.h"
#include "assembler/source/evaluator.h"

namespace n2sim::assembly {

class ExpressionParser {
 public:
  ExpressionParser(NameTable& names, Emitter& emitter, Evaluator& evaluator, Reporter& reporter)
      : names_(names), emitter_(emitter), evaluator_(evaluator), reporter_(reporter) {}

  // Stops before whatever cannot continue the expression. Throws StatementError.
  Value value(Cursor& text);

  // The same, for a value that is needed at once.
  std::int64_t constant(Cursor& text);
  std::int64_t constant(Cursor& text, std::int64_t lowest, std::int64_t highest,
                        std::string_view what);

  Resolved resolve_now(Value value);

  // How many symbols and operations have been left for later since the last call.
  std::uint64_t take_reference_count() { return std::exchange(references_, 0); }

 private:
  Value binary(Cursor& text, unsigned above_rank, unsigned depth);
  Value operand(Cursor& text, unsigned depth);
  Value number(Cursor& text);
  Value numeric_label(Cursor& text, std::size_t digits);
  Value character(Cursor& text);
  Value symbol(Cursor& text, unsigned depth);
  Value combine(Operator op, Value left, Value right);
  Value deferred(Operator op, Value left, Value right);
  Value reference(Name& name);
  void check_right_operand(Operator op, Value right, Place place);

  NameTable& names_;
  Emitter& emitter_;
  Evaluator& evaluator_;
  Reporter& reporter_;
  unsigned formulas_read_ = 0;  // in the current expression
  std::uint64_t references_ = 0;
};

}  // namespace n2sim::assembly
