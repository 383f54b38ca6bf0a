#include "testbench/user_core/exercises.h"

#include <fmt/format.h>

#include <optional>
#include <span>

#include "sc_model/common/resolve.h"

namespace n2sim::user_core {
namespace {

// Within the RAM of every board that boots at 0, and the reach of an offset from r0.
constexpr Address kResults = 0x1800;
constexpr Address kFarCode = 0x1e00;

constexpr auto kPairs = std::to_array<std::pair<Word, Word>>({{5, 3},
                                                              {3, 5},
                                                              {7, 7},
                                                              {0, 0},
                                                              {0xffffffff, 1},
                                                              {1, 0xffffffff},
                                                              {0x7fffffff, 0x80000000},
                                                              {0x80000000, 0x7fffffff},
                                                              {0x80000000, 31},
                                                              {0x12345678, 0xfedcba98},
                                                              {0xfedcba98, 36},
                                                              {0xffff8000, 0xffffff85},
                                                              {0x10005, 5},
                                                              {0x80000001, 0},
                                                              {0xdeadc0de, 0xdeadc0de},
                                                              {0x0000ffff, 1},
                                                              {0xa5a5a5a5, 16},
                                                              {0x5a5a5a5a, 0x0ff00ff2},
                                                              {0xcccccccc, 0xaaaaaaaa},
                                                              {0x80000000, 0}});
constexpr auto kImmediates = std::to_array<Word>({3, 0, 0x7fff, 0x8000, 0xffff, 0x5a5a, 0xa5a5});

class Exercise {
 public:
  Exercise(const Instruction& row, Loader loader, Address far_word = 0)
      : row_(row), loader_(loader), far_word_(far_word) {}

  std::string write() {
    switch (row_.action) {
      case Action::compute:
      case Action::divide: compute(); break;
      case Action::load:
      case Action::store: move_data(); break;
      case Action::branch: branch(); break;
      case Action::jump:
      case Action::call:
      case Action::ret:
      case Action::eret:
      case Action::bret: go_round(); break;
      case Action::rdctl:
      case Action::wrctl: use_control_registers(); break;
      case Action::trap:
        return fmt::format(
            ".section .reset, \"ax\"\n_start: trap\n.section .exceptions, \"ax\"\n"
            "        stw ea, {:#x}(r0)\n        break\n",
            kResults);
      case Action::breakpoint:
        return "_start: break\n" + finish(fmt::format("stw r0, {:#x}(r0)", kResults));
      case Action::unimplemented:
      case Action::illegal: return {};
      default: do_little();
    }
    return "_start:\n" + finish("break");
  }

  void first_step(FirstStep step) {
    if (step == FirstStep::store_zero) {
      for (int i = 0; i < 3; ++i) show("r0");
    } else if (step == FirstStep::addi_to_address) {
      set("r2", kResults);
      line("stw r0, 0(r2)");
    } else {
      for (const Word value : {0x123U, 0x7edcU, 0x89abcdefU, 0x76543210U}) {
        next_registers();
        set(a_, value);
        show(a_);
      }
    }
  }

  std::string finish(std::string_view last) {
    line("{}", last);
    return code_ + data_;
  }

 private:
  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    code_ += "        " + fmt::format(format, std::forward<Values>(values)...) + "\n";
  }

  // All registers get their turn in each field.
  void next_registers() {
    const auto next = [&] { return fmt::format("r{}", 1 + 7 * ++turn_ % 31); };
    a_ = next();
    b_ = next();
    c_ = next();
  }

  // As much of the value as the loader can give.
  Word fitted(Word value) const {
    if (loader_ == Loader::ldw) return value;
    return loader_ == Loader::addi ? static_cast<Word>(static_cast<std::int16_t>(value))
                                   : value & 0x7fff;
  }

  std::string add_data(const std::string& value) {
    std::string label = fmt::format("value_{}", ++labels_);
    data_ += fmt::format("{}: .word {}\n", label, value);
    return label;
  }

  void set_to(const std::string& reg, const std::string& expression) {
    if (loader_ == Loader::ldw) return line("ldw {}, {}(r0)", reg, add_data(expression));
    line("addi {}, r0, {}", reg, expression);
  }

  void set(const std::string& reg, Word value) {
    set_to(reg, loader_ == Loader::ldw ? fmt::format("{:#010x}", value)
                                       : std::to_string(static_cast<SignedWord>(fitted(value))));
  }

  void show(const std::string& reg) {
    line("stw {}, {:#x}(r0)", reg, kResults + 4 * (shown_++ % 64));
  }

  // The operands are shown too, as nothing should have changed them.
  void compute_once(Word a, std::optional<Word> b, const std::string& immediate = {}) {
    next_registers();
    set(a_, a);
    if (b) set(b_, *b);
    const std::string& result = turn_ % 5 == 0 ? a_ : c_;
    line("{} {}, {}, {}", row_.name, result, a_, b ? b_ : immediate);
    show(result);
    show(b ? b_ : a_);
  }

  void compute() {
    const Control control = control_for(row_);
    if (row_.form == Form::c_a_b) {
      for (const auto& [a, b] : kPairs) {
        const bool divides = row_.action == Action::divide;
        if (!divides || !division_fails(row_.alu_op, fitted(a), fitted(b))) compute_once(a, b);
      }
    } else if (row_.form == Form::c_a_imm5) {
      for (const Word amount : {1, 0, 4, 10, 16, 31}) {
        for (const Word a : {0x12345678U, 0xfedcba99U}) compute_once(a, {}, std::to_string(amount));
      }
    } else {
      for (const Word bits : kImmediates) {
        const Word value = control.immediate(kImm16.with(bits));
        const std::string text = control.immediate_is_signed
                                     ? std::to_string(static_cast<SignedWord>(value))
                                     : fmt::format("{:#x}", bits);
        for (const Word a :
             {value, value - 1, value ^ 0xffff0000, 0xc3a5963cU, 0x7fffffffU, 0x80000000U})
          compute_once(a, {}, text);
      }
    }
    if (row_.name != "addi") return;
    line("addi r0, r0, 1");
    show("r0");
  }

  void move_data() {
    const unsigned size = size_of(row_.access);
    for (const auto& [value, offset] :
         {std::pair{0x81c2a3f4U, 0}, {0x71625344U, 24}, {0xf00f8778U, -8}}) {
      const std::string place = add_data(fmt::format("{:#010x}", value));
      for (unsigned lane = 0; lane < 4; lane += size) {
        next_registers();
        set_to(a_, fmt::format("{} + {} - {}", place, lane, offset));
        if (row_.action == Action::store) set(b_, ~value + lane);
        line("{} {}, {}({})", row_.name, b_, offset, a_);
        show(b_);
        show(a_);
      }
    }
    if (far_word_ == 0 || loader_ != Loader::ldw) return;
    set(a_, far_word_);
    line("{} {}, 0({})", row_.name, b_, a_);
    show(b_);
  }

  void branch() {
    if (row_.form == Form::branch) return go_round();
    for (const auto& [a, b] : kPairs) {
      next_registers();
      set(a_, a);
      set(b_, b);
      // Two words are skipped, so that being one word out shows.
      line("{} {}, {}, 1f", row_.name, a_, b_);
      show(a_);
      show("r0");
      code_ += "1:\n";
      show(b_);
    }
    for (const auto& [a, b] : std::span(kPairs).first(3)) {
      if (alu(row_.alu_op, a, b) == 0) continue;
      set(a_, a);
      set(b_, b);
      return go_round();
    }
  }

  void go_to(const std::string& label) {
    const Control control = control_for(row_);
    if (row_.form == Form::a_b_branch) {
      line("{} {}, {}, {}", row_.name, a_, b_, label);
    } else if (control.pc_source != PcSource::reg) {
      line("{} {}", row_.name, label);
    } else if (row_.form == Form::a) {
      do next_registers();
      while (a_ == "r31");
      set_to(a_, label);
      line("{} {}", row_.name, a_);
    } else {
      set_to(fmt::format("r{}", kA.of(row_.bits)), label);
      line("{}", row_.name);
    }
    show("r0");
    show("r0");
  }

  // Forward, back, and forward again. Only a call may change ra.
  void go_round() {
    if (a_ != "r31" && b_ != "r31") set("r31", 0x444);
    for (const auto& [target, next] :
         {std::pair{"there", "back"}, {"on", "there"}, {"back", "on"}}) {
      go_to(target);
      if (next == std::string_view("there")) line(".org {:#x}", kFarCode);
      code_ += fmt::format("{}:\n", next);
      show("r31");
    }
  }

  // Neither can be seen without the other.
  void use_control_registers() {
    for (const auto& [control, value] :
         {std::pair{"ienable", 5U}, {"estatus", 1U}, {"ienable", 0U}}) {
      next_registers();
      set(a_, value);
      line("wrctl {}, {}", control, a_);
      line("rdctl {}, {}", c_, control);
      show(c_);
    }
  }

  // nextpc, and those that only look after caches.
  void do_little() {
    next_registers();
    set(a_, kResults);
    const bool has_register = row_.form == Form::a || row_.form == Form::c;
    line("{} {}", row_.name, has_register ? a_ : row_.form == Form::memory ? "0(" + a_ + ")" : "");
    show(a_);
  }

  const Instruction& row_;
  Loader loader_;
  Address far_word_;
  std::string code_;
  std::string data_;
  std::string a_, b_, c_;
  unsigned turn_ = 0;
  unsigned labels_ = 0;
  unsigned shown_ = 0;
};

}  // namespace

std::string exercise_for(const Instruction& instruction, Loader loader, Address far_word) {
  return Exercise(instruction, loader, far_word).write();
}

std::string exercise_for(FirstStep step) {
  Exercise exercise(kUndefinedInstruction,
                    step == FirstStep::load ? Loader::ldw : Loader::small_addi);
  exercise.first_step(step);
  return "_start:\n" + exercise.finish("break");
}

}  // namespace n2sim::user_core
