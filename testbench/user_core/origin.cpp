#include "testbench/user_core/origin.h"

#include <fmt/core.h>

#include "testbench/bench/describe.h"
#include "testbench/bench/findings.h"
#include "testbench/user_core/follower.h"

namespace n2sim::user_core {
namespace {

// A register that is wrong as a step begins.
struct Wrong {
  Reg reg;
  Word expected;
  Sample actual;
  std::uint64_t step;
};

class Tracer {
 public:
  Tracer(const Evidence& evidence, Failure& failure)
      : evidence_(evidence), reference_(evidence.reference), failure_(failure) {}

  void trace() {
    const std::uint64_t failed = evidence_.failed_step;
    if (!evidence_.suspect_a && !evidence_.suspect_b) return;
    if (evidence_.trials.core.strength == Strength::retirement) return name_checked_writers();
    std::optional<Wrong> wrong = wrong_operand(failed, evidence_.suspect_a, evidence_.suspect_b);
    if (stores_wrong_data_ && reference_.step(failed).retired.store) {
      return failure_.notes.push_back(
          note("this core's stores write wrong data even from a register that is right"));
    }
    if (unsure_) return name_last_writers();
    if (!wrong) {
      return failure_.notes.push_back(
          note("its registers were right, so the fault is in this instruction itself"));
    }
    while (wrong) wrong = follow_back(*wrong);
  }

 private:
  static constexpr unsigned kMaxTrials = 200;
  static constexpr std::size_t kMaxLinksShown = 3;

  // Sets unsure_ if the core cannot be asked.
  std::optional<std::array<Sample, 2>> registers_before(std::uint64_t number, Reg a, Reg b) {
    const Step& step = reference_.step(number);
    std::optional<std::array<Sample, 2>> values;
    cycles_spent_ += step.cycle;
    if (step.prompt && Stimulus::reaches(step.cycle) && ++trials_made_ <= kMaxTrials &&
        Stimulus::reaches(cycles_spent_ / 8)) {
      const Glimpse glimpse = evidence_.trials.registers(step.cycle, step.retired.pc, a, b);
      values = glimpse.values;
      stores_wrong_data_ |= glimpse.stores_wrong_data;
    }
    unsure_ |= !values;
    return values;
  }

  std::optional<Wrong> wrong_operand(std::uint64_t number, bool try_a, bool try_b) {
    const Step& step = reference_.step(number);
    const Reg a = register_a(step.retired.instruction);
    const Reg b = register_b(step.retired.instruction);
    const auto values = try_a || try_b ? registers_before(number, a, b) : std::nullopt;
    if (!values) return std::nullopt;
    if (try_a && !step.a_unknown && !values->at(0).is(step.a))
      return Wrong{a, step.a, values->at(0), number};
    if (try_b && !step.b_unknown && !values->at(1).is(step.b))
      return Wrong{b, step.b, values->at(1), number};
    return std::nullopt;
  }

  std::optional<std::uint64_t> writer_before(std::uint64_t number, Reg reg) const {
    while (reg != Reg::zero && number-- > reference_.oldest()) {
      if (reference_.step(number).retired.rd == reg) return number;
    }
    return std::nullopt;
  }

  // Blames the step that made the register wrong, and gives a wrong operand of that step.
  std::optional<Wrong> follow_back(Wrong wrong) {
    const std::optional<std::uint64_t> writer = writer_before(wrong.step, wrong.reg);
    // The first step that begins with the register wrong lies in first..wrong.step.
    std::uint64_t first = writer ? *writer + 1 : reference_.oldest();
    for (std::uint64_t next = first; first < wrong.step; next = (first + wrong.step) / 2) {
      const auto values = registers_before(next, wrong.reg, wrong.reg);
      if (!values) return blame_unsurely(wrong.reg, wrong.step), std::nullopt;
      if (values->front().is(wrong.expected)) {
        first = next + 1;
      } else {
        wrong = {wrong.reg, wrong.expected, values->front(), next};
      }
    }
    if (first == reference_.oldest()) {
      if (first != 0) return blame_unsurely(wrong.reg, wrong.step), std::nullopt;
      failure_.notes.push_back(
          note(fmt::format("{} is {} from reset on, and should be {:#010x}", name(wrong.reg),
                           text_of(wrong.actual), wrong.expected)));
      return std::nullopt;
    }
    const Step& culprit = reference_.step(first - 1);
    if (first - 1 != writer) {
      blame(culprit, fmt::format("changed {} from {:#010x} to {}, and should have left it alone",
                                 name(wrong.reg), wrong.expected, text_of(wrong.actual)));
      return std::nullopt;
    }
    const Control& control = culprit.control();
    // The address of a load has been seen, and a link depends on no register.
    const bool computes = !culprit.retired.load && !control.links;
    auto earlier = wrong_operand(*writer, computes && control.reads_a, computes && control.reads_b);
    if (earlier) {
      pass_through(culprit, *earlier);
    } else {
      blame(culprit, result_text(culprit, wrong, computes && !unsure_));
    }
    return earlier;
  }

  std::string result_text(const Step& step, const Wrong& wrong, bool operands_right) const {
    std::string text = fmt::format("should make {} {:#010x}, but left it {}", name(wrong.reg),
                                   wrong.expected, text_of(wrong.actual));
    if (wrong.actual.is(kIdleData)) {
      return text + ", which is on the bus only while no read is being answered";
    }
    const auto before = writer_before(wrong.step - 1, wrong.reg);
    if (before && wrong.actual.is(reference_.step(*before).retired.rd_value)) {
      text += ", as it was before";
    }
    if (!operands_right || !step.control().reads_a) return text;
    const Word word = step.retired.instruction;
    text += fmt::format("; it had the right {} = {:#010x}", name(register_a(word)), step.a);
    if (step.control().reads_b)
      text += fmt::format(" and {} = {:#010x}", name(register_b(word)), step.b);
    return text;
  }

  void add_note(Address pc, Word word, std::string_view before, std::string_view after) {
    const Program& program = evidence_.world.program();
    failure_.notes.push_back(
        message_at(program, pc, Severity::note,
                   fmt::format("{}`{}` at {:#010x}{}", before,
                               describe_instruction(program, pc, word), pc, after)));
  }

  void set_origin(Address pc, Word word) {
    failure_.origin_pc = pc;
    failure_.origin_instruction = word;
  }

  void blame(const Step& step, std::string_view text) {
    const Retirement& retired = step.retired;
    set_origin(retired.pc, retired.instruction);
    failure_.cause = fmt::format(
        "`{}` {}", describe_instruction(evidence_.world.program(), retired.pc, retired.instruction),
        text);
    add_note(retired.pc, retired.instruction, "the wrong value comes from ",
             fmt::format(", which {}", text));
  }

  void pass_through(const Step& step, const Wrong& operand) {
    const Retirement& retired = step.retired;
    set_origin(retired.pc, retired.instruction);
    if (++links_ > kMaxLinksShown) return;
    add_note(retired.pc, retired.instruction, "it was passed on by ",
             fmt::format(", whose {} was {} and not {:#010x}", name(operand.reg),
                         text_of(operand.actual), operand.expected));
  }

  // With no trial to tell, all that is known is which instruction wrote the register last.
  void blame_unsurely(Reg reg, std::uint64_t number) {
    std::optional<Address> pc = reference_.writer_of(reg);
    Word word = 0;
    if (const auto writer = writer_before(number, reg)) {
      pc = reference_.step(*writer).retired.pc;
      word = reference_.step(*writer).retired.instruction;
    } else if (pc && reg != Reg::zero && evidence_.world.memory.contains(*pc)) {
      word = evidence_.world.memory.word(*pc);
    } else {
      return;
    }
    set_origin(*pc, word);
    add_note(*pc, word, fmt::format("{} was last written by ", name(reg)),
             "; the fault may be there, or in what that reads");
  }

  template <class Visit>
  void for_each_suspect(Visit visit) const {
    const Word word = reference_.step(evidence_.failed_step).retired.instruction;
    if (evidence_.suspect_a) visit(register_a(word));
    if (evidence_.suspect_b && (!evidence_.suspect_a || register_a(word) != register_b(word)))
      visit(register_b(word));
  }

  void name_last_writers() {
    for_each_suspect([&](Reg reg) { blame_unsurely(reg, evidence_.failed_step); });
    // Only wrong data points away from the instruction itself.
    if (failure_.difference.signal != "data_writedata")
      set_origin(failure_.pc, failure_.instruction);
  }

  // Every result has been seen to be right, so a near writer points at forwarding.
  void name_checked_writers() {
    constexpr std::uint64_t kPipelineDepth = 4;
    for_each_suspect([&](Reg reg) {
      const auto writer = writer_before(evidence_.failed_step, reg);
      if (!writer || evidence_.failed_step - *writer > kPipelineDepth) return;
      const Retirement& retired = reference_.step(*writer).retired;
      add_note(retired.pc, retired.instruction,
               fmt::format("it reads {} = {:#010x}, which ", name(reg), retired.rd_value),
               fmt::format(" had rightly written {} before: a pipeline has to forward that",
                           evidence_.failed_step - *writer == 1
                               ? "just"
                               : fmt::format("{} instructions", evidence_.failed_step - *writer)));
    });
  }

  const Evidence& evidence_;
  const Reference& reference_;
  Failure& failure_;
  bool unsure_ = false;
  bool stores_wrong_data_ = false;
  unsigned trials_made_ = 0;
  Cycle cycles_spent_ = 0;
  std::size_t links_ = 0;
};

}  // namespace

void trace_origin(const Evidence& evidence, Failure& failure) { Tracer(evidence, failure).trace(); }

}  // namespace n2sim::user_core
