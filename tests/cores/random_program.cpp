#include "tests/cores/random_program.h"

#include <fmt/core.h>

#include <random>

namespace n2sim::test {
namespace {

// An exception that coincides with a key press is taken for the interrupt, and simply comes again.
constexpr std::string_view kFrame = R"(
        .equ    KEYS, 0xff200050
        .section .exceptions, "ax"
        rdctl   et, estatus
        beq     et, zero, 1f
        rdctl   et, ipending
        beq     et, zero, 1f
        movia   et, KEYS
        stwio   zero, 12(et)
        subi    ea, ea, 4
        eret
1:      addi    r23, r23, 1
        eret

        .text
_start: movia   r22, KEYS
        movi    r23, 1
        stwio   r23, 8(r22)
        movi    r22, 2
        wrctl   ienable, r22
        wrctl   status, r23
        movi    r23, 0
        movia   r22, data
        call    function0
        wrctl   status, zero
        movi    et, 0
        movi    ea, 0
        movi    r2, 0x600d
        break
)";

// Values live in r3 to r7. r20 counts a loop, r21 holds an address, and r22 points at the data.
class Writer {
 public:
  Writer(std::uint64_t seed, Repertoire repertoire)
      : random_(seed), full_(repertoire == Repertoire::full) {}

  std::string write() {
    for (function_ = 0; function_ < kFunctions; ++function_) write_function();
    text_ += ".data\ndata:\n";
    for (unsigned i = 0; i < kRandomDataBytes; i += 4) line({".word", value()});
    return text_;
  }

 private:
  static constexpr int kFunctions = 5;

  unsigned below(unsigned bound) { return random_() % bound; }
  std::string number(unsigned bound, int from = 0) {
    return std::to_string(from + static_cast<int>(below(bound)));
  }
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }
  std::string reg() { return below(12) == 0 ? "zero" : "r" + number(5, 3); }
  std::string label() { return fmt::format("label{}", labels_++); }
  std::string callee() { return "function" + number(kFunctions - function_ - 1, function_ + 1); }
  bool is_leaf() const { return function_ == kFunctions - 1; }

  std::string value() {
    if (below(2) == 0) return pick({"0", "1", "-1", "0x7fffffff", "0x80000000"});
    return std::to_string(static_cast<Word>(random_()));
  }

  // A braced list is evaluated in order, so a seed means the same under every compiler.
  void line(std::initializer_list<std::string> words) {
    std::size_t index = 0;
    for (const std::string& word : words) text_ += (index++ < 2 ? " " : ", ") + word;
    text_ += '\n';
  }

  void write_function() {
    text_ += fmt::format("function{}:\nsubi sp, sp, 8\nstw ra, 4(sp)\nstw r20, 0(sp)\n", function_);
    line({"movi r20,", number(3, 2)});
    const std::string loop = label();
    line({loop + ":"});
    for (unsigned i = 0; i < (function_ == 0 ? 100 : 8); ++i) write_any();
    line({"subi r20, r20, 1\nbne r20, zero,", loop});
    line({"ldw r20, 0(sp)\nldw ra, 4(sp)\naddi sp, sp, 8"});
    if (is_leaf() || below(3) != 0) return line({"ret"});
    line({pick({"br", "jmpi"}), callee()});
  }

  void write_any() {
    switch (below(16)) {
      case 0:
      case 1:
      case 2: return write_branch();
      case 3: return write_call();
      case 4: return write_system();
      case 5: return write_exception();
      case 6:
      case 7:
      case 8: return write_access();
      default: return write_computation();
    }
  }

  void write_computation() {
    switch (below(full_ ? 9 : 7)) {
      case 0: return line({"movia", reg(), value()});
      case 1: return line({pick({"add", "sub", "and", "or", "xor", "nor"}), reg(), reg(), reg()});
      case 2:
        return line(
            {pick({"cmpeq", "cmpne", "cmplt", "cmpge", "cmpltu", "cmpgeu"}), reg(), reg(), reg()});
      case 3:
        return line({pick({"addi", "addi", "cmpeqi", "cmpnei", "cmplti", "cmpgei"}), reg(), reg(),
                     number(65536, -32768)});
      case 4:
        return line({pick({"andi", "ori", "xori", "andhi", "orhi", "xorhi", "cmpltui", "cmpgeui"}),
                     reg(), reg(), number(65536)});
      case 5: return line({pick({"sll", "srl", "sra", "rol", "ror"}), reg(), reg(), reg()});
      case 6: return line({pick({"slli", "srli", "srai", "roli"}), reg(), reg(), number(32)});
      case 7: return line({"muli", reg(), reg(), number(65536, -32768)});
      default:
        line({pick({"mul", "mulxss", "mulxsu", "mulxuu", "div", "divu"}), reg(), reg(), reg()});
    }
  }

  void write_access() {
    const unsigned size = 1U << below(3);
    const unsigned mask = kRandomDataBytes - (full_ && below(4) == 0 ? 1 : size);
    std::string op = size == 4   ? pick({"ldw", "stw"})
                     : size == 2 ? pick({"ldh", "ldhu", "sth"})
                                 : pick({"ldb", "ldbu", "stb"});
    op += pick({"", "io"});
    if (below(3) != 0) {
      return line({op, reg(), fmt::format("{}(r22)", below(kRandomDataBytes) & mask)});
    }
    line({"andi", "r21", reg(), std::to_string(mask)});
    line({"add r21, r21, r22"});
    line({op, reg(), "0(r21)"});
  }

  void write_branch() {
    const std::string target = label();
    if (below(5) == 0) {
      line({pick({"br", "jmpi"}), target});
    } else {
      line({pick({"beq", "bne", "blt", "bge", "bltu", "bgeu"}), reg(), reg(), target});
    }
    for (unsigned skipped = below(4); skipped != 0; --skipped) write_any();
    line({target + ":"});
  }

  void write_call() {
    if (is_leaf()) return line({"nextpc", reg()});
    if (below(2) == 0) return line({"call", callee()});
    line({"movia r21,", callee()});
    if (below(2) == 0) line({"roli r21, r21, 0"});  // a late result as the target
    line({"callr r21"});
  }

  void write_system() {
    switch (below(4)) {
      case 0: return line({"rdctl", reg(), pick({"status", "ienable", "bstatus"})});
      case 1: return line({"wrctl", pick({"status", "bstatus"}), reg()});
      case 2: return line({"movi r21, 1\nwrctl status, r21"});
      default: line({pick({"flushp", "sync", "flushd 0(r22)", "initd 64(r22)", "flushi r22"})});
    }
  }

  void write_exception() {
    if (!full_ || below(2) == 0) return line({pick({"trap", "rdprs r3, r4, 0"})});
    // It comes to the next instruction whether the core traps or drops the low bits.
    const std::string next = label();
    line({"movia r21,", next + " + " + number(4)});
    line({"jmp r21\n" + next + ":"});
  }

  std::mt19937_64 random_;
  bool full_;
  std::string text_{kFrame};
  int function_ = 0;
  unsigned labels_ = 0;
};

}  // namespace

std::string random_program(std::uint64_t seed, Repertoire repertoire) {
  return Writer(seed, repertoire).write();
}

InputScript random_interrupts(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<InputEvent> events;
  for (Cycle cycle = 0; events.size() < 1000;) {
    cycle += 2 + random() % (4U << random() % 8);
    events.push_back({cycle, InputEvent::Kind::press});
    events.push_back({cycle + 1, InputEvent::Kind::release});
  }
  return InputScript(std::move(events));
}

}  // namespace n2sim::test
