// Works out values from what is known so far.
#pragma once

#include <optional>
#include <string>

#include "assembler/source/names.h"

namespace n2sim::assembly {

// 64-bit arithmetic as GNU as does it: true is -1, >> is unsigned, and x / 0 is x.
std::int64_t apply(Operator op, std::int64_t left, std::int64_t right);

class Evaluator {
 public:
  enum class Stage : std::uint8_t {
    reading,  // a label is known only relative to its neighbours
    sizing,   // relative to its section
    linked,   // as an address; a base then only says that the linker had a hand in the value
  };

  // Results are remembered until the next call of this.
  void restart(Stage stage) {
    stage_ = stage;
    ++generation_;
  }

  Resolved evaluate(Value value) { return evaluate(value, 0); }

 private:
  Resolved evaluate(Value value, unsigned depth);
  Resolved resolve(const Name& name, unsigned depth);
  Resolved locate(Position position) const;
  Resolved combine(const Name& operation, const Resolved& left, const Resolved& right) const;

  Stage stage_ = Stage::reading;
  std::uint64_t generation_ = 1;
};

// Why a value that had to be a constant is not one.
std::string explain(const Resolved& resolved);

}  // namespace n2sim::assembly
