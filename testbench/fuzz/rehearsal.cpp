#include "testbench/fuzz/rehearsal.h"

#include "sc_model/common/decode.h"

namespace n2sim::fuzz {
namespace {

class Referee final : public Observer {
 public:
  Referee(const Trial& trial, const Recipe& recipe, const World& world)
      : recipe_(recipe),
        world_(world),
        text_(trial.sketch.text),
        start_(text_address(trial.sketch, *trial.setup.board)),
        values_(world.start_registers()),
        known_(recipe.random_state ? ~Word{0} : 1) {
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if (text_[i].kind != Line::Kind::label) lines_.push_back(i);
    }
  }

  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.model->retirement;
    if (!retired.valid || !fair) return;
    const Word word = retired.instruction;
    const std::optional<std::size_t> line = line_at(retired.pc);
    if (retired.cause != Cause::interrupt) {
      fair = is_fair(retired) &&
             (line ? text_[*line].kind == Line::Kind::instruction : is_in_handler(retired.pc));
      if (line) {
        result.steps.push_back(
            {view.cycle, *line, values_.at(kA.of(word)), values_.at(kB.of(word)), retired});
      }
    }
    if (retired.rd != Reg::zero) values_.at(number(retired.rd)) = retired.rd_value;
    known_ |= Word{1} << number(retired.rd);
  }

  bool fair = true;
  Rehearsal result;

 private:
  std::optional<std::size_t> line_at(Address address) const {
    const std::size_t index = (address - start_) / 4;
    return index < lines_.size() ? std::optional(lines_[index]) : std::nullopt;
  }

  bool is_in_handler(Address pc) const {
    return pc >= world_.setup.board->exception_vector && pc < start_;
  }

  bool is_known(Reg reg) const { return (known_ >> number(reg) & 1) != 0; }

  bool is_fair(const Retirement& retired) const {
    const Word word = retired.instruction;
    const Control& control = decode(word);
    if ((control.reads_a && !is_known(register_a(word))) ||
        (control.reads_b && !is_known(register_b(word)))) {
      return false;
    }
    if (!recipe_.exceptions && retired.cause != Cause::none && retired.cause != Cause::breakpoint) {
      return false;
    }
    if (!retired.load && !retired.store) return true;
    if (!recipe_.exceptions && misaligned(control.access, retired.address)) return false;
    if (const auto line = line_at(retired.address)) return text_[*line].kind == Line::Kind::data;
    // A core that is known only by its bus may lack the upper address lines.
    const bool within_reach =
        recipe_.random_state || retired.address - start_ < 0x8000 ||
        retired.address / 0x1000 == (world_.setup.board->stack_top - 1) / 0x1000;
    return within_reach && retired.address >= start_ && world_.memory.contains(retired.address);
  }

  const Recipe& recipe_;
  const World& world_;
  const Lines& text_;
  Address start_;
  std::vector<std::size_t> lines_;  // of each word of the text
  RegisterValues values_;
  Word known_;  // a bit for each register
};

}  // namespace

Setup model_alone(Setup setup) {
  setup.other_cores = nullptr;
  setup.sides = Sides::model;
  return setup;
}

std::optional<Rehearsal> rehearse(const Trial& trial, const Recipe& recipe, const Finish& finish,
                                  Cycle limit) {
  Run run(model_alone(trial.setup));
  Referee referee(trial, recipe, run.world);
  finish(run, limit, &referee);
  const Verdict& verdict = run.world.verdict;
  if (!referee.fair || verdict.status != Status::halted || !verdict.findings.empty() ||
      verdict.ending == Ending::entry_returned) {
    return std::nullopt;
  }
  referee.result.cycles = run.world.cycle;
  return std::move(referee.result);
}

}  // namespace n2sim::fuzz
