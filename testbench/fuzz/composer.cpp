#include "testbench/fuzz/composer.h"

#include <algorithm>
#include <numeric>

#include "testbench/fuzz/exceptions.h"
#include "testbench/fuzz/jumps.h"

namespace n2sim::fuzz {
namespace {

constexpr std::size_t kProgramLines = 1100;  // of which a tenth or so are labels
constexpr unsigned kSubroutineCost = 300;    // a rough bound on the instructions that one runs
constexpr unsigned kMaxNesting = 3;
constexpr unsigned kMaxRecursion = 24;  // deeper than the return predictor
constexpr SignedWord kFrameBytes = kLocalBytes + 8;

enum class Statement : std::uint8_t {
  alu,
  shift,
  multiply,
  divide,
  load,
  link,
  rdctl,  // up to here as in Unit
  constant,
  store,
  link_access,
  housekeeping,
  exception,
  control,
  skip,
  jump,
  loop,
  call,
};
constexpr std::array<unsigned, 17> kUsualWeights{24, 8, 5, 2, 10, 2, 2, 6, 8,
                                                 1,  3, 4, 2, 9,  3, 2, 9};

struct Subroutine {
  Label label{};
  Lines lines;
  unsigned cost = 0;  // of one level
  bool recursive = false;
  bool sets_fuel = false;  // so one that is recursive cannot call it
};

class Composer {
 public:
  Composer(const Repertoire& repertoire, Dice& dice, Shadow shadow)
      : can_(repertoire), dice_(dice), shadow_(shadow), out_(repertoire, dice, sketch_) {
    // Each program leaves out some kinds of statement and overdoes others, which finds more than
    // an even mix does.
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      bounds_.at(i) = kUsualWeights.at(i) * dice.pick(std::array{0U, 1U, 1U, 1U, 2U, 4U});
    }
    ++bounds_.front();
    std::partial_sum(bounds_.begin(), bounds_.end(), bounds_.begin());
  }

  Sketch compose() && {
    write_handler(out_);
    sketch_.handler = std::exchange(out_.lines, {});
    std::size_t size = 0;
    const bool calls = can_.has(op("ret")) &&
                       (can_.has(op("call")) || (can_.has(op("callr")) && can_.sets_registers));
    while (calls && size < kProgramLines * 2 / 3) {
      subroutine();
      size += subroutines_.back().lines.size();
    }
    main_program(kProgramLines - std::min(size, kProgramLines * 3 / 4));

    dice_.shuffle(subroutines_);
    subroutines_.push_back({.lines = out_.data()});
    sketch_.text = std::move(out_.lines);
    for (const Subroutine& next : subroutines_) {
      sketch_.text.insert(sketch_.text.end(), next.lines.begin(), next.lines.end());
    }
    return std::move(sketch_);
  }

 private:
  void main_program(std::size_t size) {
    current_ = {};
    budget_ = 6 * kSubroutineCost;
    out_.place(Label::start);
    out_.prologue();
    enable_interrupts(out_);
    if (shadow_ == Shadow::overflowing) overflow_shadow_stack(out_);
    may_call_ = true;
    out_.in_frame = can_.has_frames;
    if (out_.in_frame) move_sp(-kFrameBytes);
    // What no subroutine calls would otherwise never run.
    const std::size_t share = size / (subroutines_.size() + 1);
    for (std::size_t i = 0; i < subroutines_.size(); ++i) {
      block(share - std::min<std::size_t>(share, 4), 0);
      if (!called_[i]) call(i);
    }
    block(share, 0);
    if (can_.recipe.stores_results) out_.store_all_values();
    end_program(out_);
  }

  void subroutine() {
    current_ = {.label = out_.new_label(LabelKind::subroutine)};
    budget_ = kSubroutineCost;
    const bool tiny = dice_.percent(25);
    const bool framed = !tiny && can_.has_frames && dice_.percent(75);
    current_.recursive = !tiny && can_.counts && dice_.percent(20);
    const bool by_tail = !framed || dice_.percent(30);
    const std::size_t size = current_.recursive ? dice_.between(1, 12) : dice_.between(5, 70);
    if (current_.recursive) budget_ = 30;
    may_call_ = framed;

    out_.place(current_.label);
    if (framed) {
      move_sp(-kFrameBytes);
      out_.emit({encode(op("stw"), Reg::sp, Reg::ra, kFrameBytes - 4)});
    }
    out_.in_frame = framed;
    tiny ? out_.gap() : block(size, 0);
    if (current_.recursive && !by_tail) {
      recurse(call_to);
      block(dice_.below(4), 0);
    }
    out_.in_frame = false;
    if (framed) {
      out_.emit({encode(op("ldw"), Reg::sp, Reg::ra, kFrameBytes - 4)});
      move_sp(kFrameBytes);
    }
    if (current_.recursive && by_tail && jumps(can_)) recurse(jump_to);
    leave(tiny);

    current_.lines = std::exchange(out_.lines, {});
    current_.cost += current_.lines.size();
    subroutines_.push_back(std::move(current_));
    called_.push_back(false);
  }

  void leave(bool tiny) {
    const std::optional<std::size_t> callee = affordable_callee();
    if (callee && jumps(can_) && dice_.percent(25)) {
      prepare_for(*callee);
      jump_to(out_, subroutines_[*callee].label);
    } else {
      if (!tiny && can_.sets_registers && dice_.percent(60)) out_.relay(Reg::ra);
      return_to_caller(out_, shadow_ != Shadow::off);
    }
    never_run(out_);
  }

  void recurse(void (*transfer)(Writer&, Label)) {
    const Label empty = out_.new_label();
    branch_on_zero(out_, out_.roles.fuel, true, empty);
    out_.emit({encode(op("addi"), out_.roles.fuel, out_.roles.fuel, -1)});
    transfer(out_, current_.label);
    out_.place(empty);
  }

  void block(std::size_t size, unsigned nesting) {
    const std::size_t end = out_.lines.size() + size;
    // A small repertoire has nothing to say for most kinds of statement.
    for (std::size_t tries = 0; out_.lines.size() < end && tries < 8 * size; ++tries) {
      statement(nesting);
    }
  }

  void statement(unsigned nesting) {
    const unsigned roll = dice_.below(bounds_.back());
    const auto kind =
        static_cast<Statement>(std::ranges::upper_bound(bounds_, roll) - bounds_.begin());
    switch (kind) {
      case Statement::constant: return out_.constant();
      case Statement::store: return out_.access(can_.stores);
      case Statement::link_access: return out_.access_from_link();
      case Statement::housekeeping: return out_.housekeep();
      case Statement::exception: return raise_exception(out_, shadow_ != Shadow::off);
      case Statement::control: return use_control_register(out_);
      case Statement::skip:
      case Statement::jump: return go_forward(kind == Statement::skip, nesting);
      case Statement::loop: return loop(nesting);
      case Statement::call:
        if (const auto callee = affordable_callee(); callee && may_call_) call(*callee);
        return;
      default: return out_.compute(static_cast<Unit>(kind));
    }
  }

  void go_forward(bool conditional, unsigned nesting) {
    if (nesting == kMaxNesting) return;
    const Label target = out_.new_label();
    if (conditional) {
      if (!branch_by_chance(out_, target)) return;
    } else if (out_.in_frame && can_.has(op("ret")) && dice_.percent(20)) {
      // The return predictor guesses wrong, and the shadow stack refuses.
      out_.deliver_address(Reg::ra, target);
      out_.emit({op("ret")});
    } else if (jumps(can_)) {
      jump_to(out_, target);
      never_run(out_);
    }
    block(dice_.below(conditional ? 6 : 2), nesting + 1);
    out_.place(target);
  }

  void loop(unsigned nesting) {
    if (!can_.counts || rounds_ != 1 || nesting == kMaxNesting || current_.recursive) return;
    const Reg counter = out_.roles.counter;
    const Label top = out_.new_label();
    rounds_ = dice_.between(2, 6);
    out_.set(counter, rounds_);
    out_.place(top);
    const std::size_t start = out_.lines.size();
    block(dice_.below(12), nesting + 1);
    out_.emit({encode(op("addi"), counter, counter, -1)});
    out_.gap();
    branch_on_zero(out_, counter, false, top);
    current_.cost += (rounds_ - 1) * (out_.lines.size() - start);
    rounds_ = 1;
  }

  std::optional<std::size_t> affordable_callee() {
    if (subroutines_.empty()) return std::nullopt;
    const std::size_t index = dice_.below(subroutines_.size());
    const Subroutine& callee = subroutines_[index];
    const bool disturbs_fuel = callee.recursive || callee.sets_fuel;
    if ((current_.recursive && disturbs_fuel) || (rounds_ != 1 && !out_.in_frame) ||
        current_.cost + rounds_ * callee.cost > budget_) {
      return std::nullopt;
    }
    return index;
  }

  void prepare_for(std::size_t index) {
    const Subroutine& callee = subroutines_[index];
    unsigned levels = 1;
    if (callee.recursive) {
      levels = dice_.between(1, rounds_ == 1 && dice_.percent(20) ? kMaxRecursion : 4);
      out_.set(out_.roles.fuel, levels - 1);
    }
    current_.sets_fuel |= callee.recursive || callee.sets_fuel;
    current_.cost += rounds_ * levels * callee.cost;
    called_[index] = true;
  }

  void call(std::size_t index) {
    prepare_for(index);
    const Reg counter = out_.roles.counter;
    if (rounds_ != 1) out_.emit({encode(op("stw"), Reg::sp, counter, kLocalBytes)});
    call_to(out_, subroutines_[index].label);
    if (rounds_ != 1) out_.emit({encode(op("ldw"), Reg::sp, counter, kLocalBytes)});
  }

  void move_sp(SignedWord by) { out_.emit({encode(op("addi"), Reg::sp, Reg::sp, by)}); }

  const Repertoire& can_;
  Dice& dice_;
  Shadow shadow_;
  Sketch sketch_;
  Writer out_;
  std::array<unsigned, kUsualWeights.size()> bounds_{};
  std::vector<Subroutine> subroutines_;
  std::vector<bool> called_;

  Subroutine current_;
  unsigned budget_ = 0;
  unsigned rounds_ = 1;  // of the loop that is being written
  bool may_call_ = false;
};

}  // namespace

Sketch compose(const Repertoire& repertoire, Dice& dice, Shadow shadow) {
  return Composer(repertoire, dice, shadow).compose();
}

}  // namespace n2sim::fuzz
