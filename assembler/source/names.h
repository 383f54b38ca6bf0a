// One source file's symbols. A Name is a symbol, or a part of an expression that has to wait.
#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assembler/source/object.h"

namespace n2sim::assembly {

enum class Operator : std::uint8_t {
  // clang-format off
  multiply, divide, remainder, shift_left, shift_right,
  bit_or, bit_and, bit_xor, bit_or_not,
  add, subtract,
  equal, unequal, less, less_equal, greater, greater_equal,
  logical_and, logical_or,
  negate, complement, logical_not,
  // clang-format on
};

// A value as far as it is known: `number` bytes past some base, or a constant if there is none.
struct Resolved {
  enum class Problem : std::uint8_t { none, undefined, unplaced, circular, too_deep, zero_divisor };

  std::int64_t number = 0;
  const void* base = nullptr;
  const Name* culprit = nullptr;
  std::uint32_t gaps = 0;  // while reading: those before it, as only a run without any is fixed
  Problem problem = Problem::none;

  bool is_constant() const { return problem == Problem::none && base == nullptr; }
};

struct Name {
  enum class Kind : std::uint8_t { undefined, label, equate, operation, common };

  std::string_view text;  // empty for an operation and for `.`
  Kind kind = Kind::undefined;
  Operator op = Operator::add;
  Symbol::Kind type = Symbol::Kind::label;
  bool global = false;
  bool weak = false;
  bool local = false;        // .local, which only .comm heeds
  bool redefinable = false;  // by .set and its like
  bool replaced = false;     // by a later definition
  bool used = false;
  std::uint32_t index = 0;  // in its table
  Place place;              // of the definition

  Position position;         // of a label
  Value left;                // an equate's value, a first operand, or a common block's alignment
  Value right;               // a second operand
  Value size;                // from .size, or of a common block
  std::string_view formula;  // from .eqv, read again at each use
  Name* link = nullptr;      // the definition that the linker chose instead of this one

  mutable Resolved memo;
  mutable std::uint64_t memo_generation = 0;

  // Compilers' .L labels and numeric labels never reach a symbol table.
  bool is_temporary() const {
    return text.empty() || text.starts_with(".L") || (text[0] >= '0' && text[0] <= '9');
  }
};

class NameTable {
 public:
  const Name* find(std::string_view text) const;
  Name& get(std::string_view text);  // undefined, if it is new
  Name& unnamed();

  // Starts a new definition. Expressions that were already read keep the old one.
  Name& replace(Name& old);

  // Numeric labels: "1:" and "1$:" may be defined many times.
  Name& next_numeric(std::string_view digits);
  Name* previous_numeric(std::string_view digits) const;
  Name& define_numeric(std::string_view digits);
  Name& dollar_label(std::string_view digits);
  void end_dollar_scope() { ++dollar_scope_; }

  std::string_view keep(std::string_view text);

  std::pmr::deque<Name>& all() { return names_; }
  const std::pmr::deque<Name>& all() const { return names_; }

 private:
  // An open-addressed table: a node for each symbol would dominate the time for a large file.
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t name = 0;  // its index plus 1; 0 if the slot is free
  };

  Name& add(std::string_view kept_text);
  std::size_t slot_of(std::string_view text, std::uint32_t hash) const;
  void grow();

  struct Numeric {
    Name* previous = nullptr;
    Name* next = nullptr;
  };

  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::deque<Name> names_{&arena_};
  std::vector<Slot> slots_ = std::vector<Slot>(64);  // a power of 2, at most half of them in use
  std::size_t slots_used_ = 0;
  std::unordered_map<std::string, Numeric> numeric_;
  std::uint64_t dollar_scope_ = 0;
};

}  // namespace n2sim::assembly
