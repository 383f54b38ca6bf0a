// Writes straight-line code: random instructions that depend on those just before them, and the
// few that a program needs in order to stay valid.
#pragma once

#include "testbench/fuzz/dice.h"
#include "testbench/fuzz/repertoire.h"
#include "testbench/fuzz/sketch.h"

namespace n2sim::fuzz {

inline constexpr SignedWord kDataBytes = 256;
inline constexpr SignedWord kLocalBytes = 8;  // at the bottom of a frame

constexpr Word encode(Word bits, Reg a, Reg b = Reg::zero, SignedWord immediate = 0) {
  return bits | kA.with(number(a)) | kB.with(number(b)) | kImm16.with(static_cast<Word>(immediate));
}

constexpr Word control_register(ControlReg reg) { return kImm5.with(static_cast<Word>(reg)); }

// Registers that no random instruction writes. Each program picks its own.
struct Roles {
  Reg base;     // the middle of the data
  Reg fuel;     // how much deeper a recursion may go
  Reg counter;  // of a loop
  Reg pointer;  // an address on its way to a load, a store or a jump
  Reg scratch;
};

class Writer {
 public:
  Writer(const Repertoire& repertoire, Dice& source_of_chance, Sketch& sketch);

  const Repertoire& can;
  Dice& dice;
  Roles roles{};
  Lines lines;            // so far
  bool in_frame = false;  // if so, ra has been saved, and there are locals
  Reg kept = Reg::zero;   // one more register that must not be written

  Label new_label(LabelKind kind = LabelKind::local) { return sketch_.new_label(kind); }
  void place(Label label) { lines.push_back({.label = label, .kind = Line::Kind::label}); }
  void emit(const Line& line);

  Reg source();
  Reg destination();
  Word corner_value();

  // Each of these writes nothing if the repertoire lacks the means.
  void compute(Unit unit);
  void constant();
  void access(const Repertoire::Ops& ops, bool misaligned = false);
  void access_from_link();
  void housekeep();
  void with_random_operands(Word bits);
  void gap();  // a few instructions that cannot trap, and keep `kept` and the roles

  // These need Repertoire::sets_registers. A value that the repertoire cannot make is cut short.
  void set(Reg reg, Word value);
  void set_address(Reg reg, Label label, SignedWord addend = 0);
  // The same, by way of any unit, and some instructions before whatever will use it.
  void deliver_address(Reg reg, Label label, SignedWord addend = 0);
  void relay(Reg reg);

  void prologue();
  void store_all_values();
  Lines data();

 private:
  Word immediate(Form form);
  void load_literal(Reg reg, Line literal);
  void store_result(Reg reg);
  void access_data(Word bits, Reg reg, SignedWord offset);

  Sketch& sketch_;
  std::vector<Reg> values_;
  std::size_t hot_ = 0;  // the first values take most of the traffic
  std::array<Reg, 4> recent_{};
  std::size_t written_ = 0;
  Lines literals_;
};

}  // namespace n2sim::fuzz
