#include "assembler/source/sizing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "assembler/source/limits.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::assembly {
namespace {

// A far branch becomes: [the opposite branch], nextpc at, some addi at, jmp at.
constexpr std::int64_t kLongestStepForward = 32767;
constexpr std::int64_t kLongestStepBack = -32768;
constexpr std::int64_t kMaxSteps = 32;

bool is_conditional(const Gap& gap) {
  return instruction_of(gap.fill.pattern).form != Form::branch;
}

std::int64_t longest_step(std::int64_t offset) {
  return offset > 0 ? kLongestStepForward : kLongestStepBack;
}

// One that is too far even so is left short, for the linker to report.
std::uint32_t branch_size(const Gap& gap, std::int64_t target) {
  std::int64_t offset = std::int64_t{static_cast<SignedWord>(target - gap.start)} - 4;
  if (offset >= kLongestStepBack && offset <= kLongestStepForward) return 4;
  if (is_conditional(gap)) offset -= 4;
  const std::int64_t steps = offset / longest_step(offset) + 1;
  return steps > kMaxSteps ? 4 : 4 * (steps + (is_conditional(gap) ? 3 : 2));
}

Word opposite_branch(Word word) {
  constexpr std::array<std::pair<AluOp, AluOp>, 3> kOpposites{
      {{AluOp::eq, AluOp::ne}, {AluOp::lt, AluOp::ge}, {AluOp::ltu, AluOp::geu}}};
  const AluOp test = instruction_of(word).alu_op;
  for (const Instruction& row : kInstructions) {
    const bool opposite = std::ranges::any_of(kOpposites, [&](const auto& pair) {
      return pair == std::pair(test, row.alu_op) || pair == std::pair(row.alu_op, test);
    });
    if (row.action == Action::branch && opposite) return (word & ~kOp.mask()) | row.bits;
  }
  return word;
}

// Each pass evaluates against the layout of the pass before, and then lays out again.
class Sizer {
 public:
  explicit Sizer(Unit& unit) : unit_(unit), evaluator_(unit.workspace.evaluator) {}

  void run() {
    for (InputSection& section : unit_.emitter.sections()) {
      if (!section.flags.for_tools) sections_.push_back({&section});
    }
    for (Sized& sized : sections_) lay_out(sized);
    for (unsigned pass = 0; pass == 0 || changed_ != nullptr; ++pass) {
      if (pass == kMaxSizingPasses) {
        unit_.reporter.stop(changed_->place,
                            fmt::format("this size has not settled within the limit of {} passes: "
                                        "does it depend on itself?",
                                        kMaxSizingPasses));
      }
      changed_ = nullptr;
      evaluator_.restart(Evaluator::Stage::sizing);
      for (Sized& sized : sections_) evaluate(sized);
      for (Sized& sized : sections_) lay_out(sized);
    }
    for (const Sized& sized : sections_) finish(sized);
  }

 private:
  struct Sized {
    InputSection* section;
    std::vector<Resolved> values;  // of each gap in turn; none before the first pass
    std::uint64_t end = 0;
  };

  void evaluate(Sized& sized) {
    sized.values.clear();
    for (auto& [number, subsection] : sized.section->subsections) {
      if (sized.values.empty()) sized.values.reserve(subsection.gaps.size());
      for (const Gap& gap : subsection.gaps) sized.values.push_back(evaluator_.evaluate(gap.value));
    }
  }

  // `gap` still has its old start and size; `at` is its new start.
  static std::uint64_t size_of(const Gap& gap, const Resolved& value, const InputSection& section,
                               std::uint64_t at) {
    const bool in_section = value.problem == Resolved::Problem::none && value.base == &section;
    const auto number = static_cast<std::uint64_t>(std::max<std::int64_t>(value.number, 0));
    switch (gap.kind) {
      case Gap::Kind::align: {
        const std::uint64_t size = align_up(at, number) - at;
        return gap.max_size != 0 && size > gap.max_size ? 0 : size;
      }
      case Gap::Kind::org:
        if (in_section) return number - std::min<std::uint64_t>(number, gap.start);
        return value.is_constant() ? number - std::min(number, at) : 0;
      case Gap::Kind::space:
        return value.is_constant() ? std::min(number, kMaxImageBytes + 1) * gap.fill.width : 0;
      case Gap::Kind::branch: return in_section ? branch_size(gap, value.number) : 4;
      case Gap::Kind::uleb128:
      case Gap::Kind::sleb128: break;
    }
    return leb128(value.number, gap.kind == Gap::Kind::sleb128).size();
  }

  void lay_out(Sized& sized) {
    InputSection& section = *sized.section;
    const Resolved* value = sized.values.data();
    std::uint64_t at = 0;
    for (auto& [number, subsection] : section.subsections) {
      subsection.start = at;
      std::uint32_t offset = 0;
      for (Gap& gap : subsection.gaps) {
        at += gap.offset - offset;
        offset = gap.offset;
        std::uint64_t size = gap.size;
        if (!sized.values.empty()) {
          size = size_of(gap, *value++, section, at);
        } else if (gap.value.name == nullptr) {
          size = size_of(gap, {.number = gap.value.number}, section, at);
        }
        if (at + size > kMaxImageBytes) unit_.reporter.stop(gap.place, too_large(gap));
        if (size != gap.size) changed_ = &gap;
        gap.start = at;
        gap.size = size;
        at += size;
      }
      at += subsection.size - offset;
    }
    sized.end = at;
  }

  static std::string too_large(const Gap& gap) {
    if (gap.kind != Gap::Kind::org) return image_limit_message();
    return image_limit_message() +
           ": .org pads its section up to the offset given; to name a "
           "device's address, use .equ";
  }

  void finish(const Sized& sized) {
    InputSection& section = *sized.section;
    const Resolved* value = sized.values.data();
    for (auto& [number, subsection] : section.subsections) {
      for (Gap& gap : subsection.gaps) check(gap, *value++, section);
    }
    // GNU as pads code to its alignment, and a table to be merged to a whole entry.
    Word boundary = section.flags.executable ? section.alignment : 1;
    const Word entry = section.flags.entry_size;
    if (section.flags.merge && entry != 0) boundary = std::max(boundary, entry & -entry);
    section.alignment = std::max(section.alignment, boundary);
    const std::uint64_t size = align_up(sized.end, boundary);
    if (size > kMaxImageBytes) unit_.reporter.stop(section.place, image_limit_message());
    section.size = size;
  }

  void check(Gap& gap, const Resolved& value, const InputSection& section) {
    if (gap.kind == Gap::Kind::branch) return;
    const bool in_section = value.problem == Resolved::Problem::none && value.base == &section;
    if (!value.is_constant() && (gap.kind != Gap::Kind::org || !in_section)) {
      unit_.reporter.error(gap.place, explain(value));
    } else if (gap.kind == Gap::Kind::org && std::cmp_less(value.number, gap.start)) {
      unit_.reporter.error(
          gap.place, fmt::format(".org cannot go back: {} is already {:#x} bytes long, and the "
                                 "offset counts from its start",
                                 section.name, gap.start));
    } else if (gap.kind == Gap::Kind::space && value.number < 0) {
      unit_.reporter.warning(gap.place, "the count is negative, so nothing is reserved");
    }
    gap.value = {.number = value.number};
  }

  Unit& unit_;
  Evaluator& evaluator_;
  std::vector<Sized> sections_;
  const Gap* changed_ = nullptr;
};

}  // namespace

void size_sections(Unit& unit) { Sizer(unit).run(); }

void copy_contents(const InputSection& section, std::uint8_t* out) {
  for (const auto& [number, subsection] : section.subsections) {
    std::uint32_t from = 0;
    std::uint32_t to = subsection.start;
    for (const Gap& gap : subsection.gaps) {
      std::copy_n(subsection.bytes.data() + from, gap.offset - from, out + to);
      if (gap.kind == Gap::Kind::uleb128 || gap.kind == Gap::Kind::sleb128) {
        std::ranges::copy(leb128(gap.value.number, gap.kind == Gap::Kind::sleb128),
                          out + gap.start);
      } else if (gap.kind != Gap::Kind::branch) {
        store_fill(out + gap.start, gap.size, gap.fill);
      }
      from = gap.offset;
      to = gap.start + gap.size;
    }
    std::copy_n(subsection.bytes.data() + from, subsection.size - from, out + to);
  }
}

void store_far_branch(std::uint8_t* out, const Gap& gap, std::int64_t distance) {
  constexpr Word kAt = number(Reg::at);
  constexpr Word kNextPc = instruction_named("nextpc")->bits | kC.with(kAt);
  constexpr Word kAdd = instruction_named("addi")->bits | kA.with(kAt) | kB.with(kAt);
  constexpr Word kJump = instruction_named("jmp")->bits | kA.with(kAt);
  std::uint32_t at = 0;
  const auto put = [&](Word word) {
    store_little_endian(out + at, word, 4);
    at += 4;
  };
  if (is_conditional(gap)) put(opposite_branch(gap.fill.pattern) | kImm16.with(gap.size - 4));
  put(kNextPc);
  std::int64_t left = distance - at;
  const std::int64_t step = longest_step(left);
  for (; at + 8 < gap.size; left -= step) put(kAdd | kImm16.with(step));
  put(kAdd | kImm16.with(left));
  put(kJump);
}

}  // namespace n2sim::assembly
