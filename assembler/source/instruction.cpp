#include "assembler/source/instruction.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "assembler/source/mnemonics.h"
#include "assembler/source/register_names.h"

namespace n2sim::assembly {
namespace {

using Slot = Operand::Slot;
using Modifier = Operand::Modifier;

constexpr std::array<std::pair<std::string_view, Modifier>, 4> kModifiers{
    {{"lo", Modifier::lo},
     {"hi", Modifier::hi},
     {"hiadj", Modifier::hiadj},
     {"gprel", Modifier::gprel}}};

std::size_t operand_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != ',') {
    const bool literal = text[length] == '\'' || text[length] == '"';
    length += literal ? literal_length(text.substr(length)) : 1;
  }
  return length;
}

class InstructionReader {
 public:
  InstructionReader(Unit& unit, const Mnemonic& mnemonic)
      : unit_(unit), mnemonic_(mnemonic), bits_(mnemonic.instruction->bits) {}

  void read(Cursor& text) {
    const std::string_view letters = mnemonic_.operands;
    if (letters == "o" && text.at_end()) return;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      if (i != 0) text.accept(',');
      Cursor operand = text.split(operand_length(text.rest()));
      if (operand.at_end()) operand.fail("an operand is missing: write " + usage(mnemonic_));
      read_operand(operand, letters[i], i + 1 == letters.size());
    }
    if (!text.at_end()) text.fail("too many operands: write " + usage(mnemonic_));
    if (mnemonic_.name == "jmp" && register_a(bits_) == Reg::ra) {
      throw StatementError(unit_.statement, "jmp cannot take ra: use ret");
    }
  }

  void emit() {
    Emitter& emitter = unit_.emitter;
    if (!operand_) return emitter.emit(bits_, unit_.statement);
    if (mnemonic_.operands == "bw") return emit_movia();
    if (operand_->slot == Slot::branch && value_.name != nullptr && unit_.relaxes &&
        unit_.may_use_at) {
      return emitter.emit_gap({.kind = Gap::Kind::branch,
                               .fill = {bits_},
                               .value = value_,
                               .place = operand_->place,
                               .size = 4});
    }
    emitter.emit(bits_, *operand_, value_);
  }

 private:
  void read_operand(Cursor& text, char letter, bool is_last) {
    switch (letter) {
      case 'a': bits_ |= kA.with(read_register(text, is_last)); break;
      case 'b': bits_ |= kB.with(read_register(text, is_last)); break;
      case 'c': bits_ |= kC.with(read_register(text, is_last)); break;
      case 'A': read_custom_register(text, kA, kCustomReadA); break;
      case 'B': read_custom_register(text, kB, kCustomReadB); break;
      case 'C': read_custom_register(text, kC, kCustomWriteC); break;
      case 'k': read_control_register(text); break;
      case 'm': read_address(text); break;
      case 's':
      case 'w': read_immediate(text, Slot::signed16); break;
      case 'u': read_immediate(text, Slot::unsigned16); break;
      case 'n': read_immediate(text, Slot::custom); break;
      case 't': read_immediate(text, Slot::branch); break;
      case 'j': read_immediate(text, Slot::call); break;
      default: read_immediate(text, Slot::imm5);
    }
  }

  Word read_register(Cursor& text, bool is_last) {
    Cursor start = text;
    const std::string_view name = text.word();
    std::optional<Word> found = general_register(name);
    if (!found && unit_.workspace.options.dialect == Dialect::epfl) found = epfl_register(name);
    if (!found) start.fail(not_a_register(trim(start.rest()), name, is_last));
    if (!text.at_end())
      text.fail("a comma is missing, or this is too much: write " + usage(mnemonic_));
    return *found;
  }

  std::string not_a_register(std::string_view operand, std::string_view name, bool is_last) const {
    const std::string start = fmt::format("{} is not a register", quote(operand));
    if (epfl_register(name)) return start + ": for EPFL's register names, add --board epfl";
    if (control_register(name)) return start + " for this instruction: use rdctl or wrctl";
    if (name.size() > 1 && to_lower(name[0]) == 'r' && is_digit(name[1])) {
      return start + ": they are r0 to r31";
    }
    if (const Mnemonic* other = immediate_form(mnemonic_.name); other != nullptr && is_last) {
      return fmt::format("{}: for a constant or a label, use {}", start, other->name);
    }
    if (mnemonic_.operands.size() == 3 && mnemonic_.operands[0] != 'b' && !name.empty() &&
        is_digit(name[0])) {
      return start + ": put the value in one first, with movi";
    }
    return start + ": write " + usage(mnemonic_);
  }

  void read_custom_register(Cursor& text, Field field, Field is_general) {
    if (const std::optional<Word> own = custom_register(trim(text.rest()))) {
      bits_ |= field.with(*own);
    } else {
      bits_ |= field.with(read_register(text, false)) | is_general.with(1);
    }
  }

  void read_control_register(Cursor& text) {
    const std::optional<Word> found = control_register(trim(text.rest()));
    if (!found) {
      text.fail(fmt::format("{} is not a control register, such as status or ctl3: write {}",
                            quote(trim(text.rest())), usage(mnemonic_)));
    }
    bits_ |= kImm5.with(*found);
  }

  void read_address(Cursor& text) {
    const std::string_view whole = trim(text.rest());
    const std::size_t open = whole.rfind('(');
    if (open == std::string_view::npos || (whole.front() == '%' && open == whole.find('('))) {
      text.fail(general_register(whole)
                    ? fmt::format("an address needs brackets: write 0({})", whole)
                    : fmt::format("an address needs a register: write {}(r0), or load the "
                                  "address into one with movia",
                                  whole.substr(0, 60)));
    }
    Cursor offset = text.split(open);
    text.expect('(');
    Cursor base = text.split(text.rest().find(')'));
    bits_ |= kA.with(read_register(base, false));
    text.expect(')');
    ignore_rest(text);
    if (!offset.at_end()) read_immediate(offset, Slot::signed16);
  }

  void read_immediate(Cursor& text, Slot slot) {
    const bool is_16_bits = slot == Slot::signed16 || slot == Slot::unsigned16;
    operand_ = {.slot = slot,
                .adjust = mnemonic_.adjust,
                .any_16_bits = is_16_bits && unit_.workspace.options.dialect == Dialect::epfl,
                .place = text.place(),
                .mnemonic = mnemonic_.name};
    if (text.peek() == '%' && is_16_bits && mnemonic_.adjust != Operand::Adjust::negate) {
      return read_modified(text);
    }
    value_ = unit_.parser.value(text);
    ignore_rest(text);
  }

  // GNU as blanks the first '(' and the first ')', and applies the modifier to all that is left.
  void read_modified(Cursor& text) {
    text.expect('%');
    const std::string name = lower_case(text.word());
    const auto* found =
        std::ranges::find(kModifiers, name, [](const auto& row) { return row.first; });
    if (found == kModifiers.end()) {
      throw StatementError(operand_->place,
                           "the modifiers are %lo, %hi, %hiadj and %gprel: "
                           "compile without -fpic and thread-local data");
    }
    operand_->modifier = found->second;
    text.expect('(');
    const Place place = text.place();
    std::string rest(text.take_rest());
    const std::size_t close = rest.find(')');
    if (close == std::string_view::npos) text.fail_expecting("')'");
    rest[close] = ' ';
    Cursor blanked(rest, place, text.verbatim());
    value_ = unit_.parser.value(blanked);
    ignore_rest(blanked);
    if (rest.find('(') < close && rest.find_first_of("*/%<>&|^", close) != std::string_view::npos) {
      unit_.reporter.warning(place,
                             "GNU as pairs the brackets inside a modifier wrongly, and so "
                             "does this: give the value a name with .equ");
    }
  }

  // GNU as drops it without a word.
  void ignore_rest(Cursor& text) {
    if (text.at_end()) return;
    const bool octal = text.peek() == '8' || text.peek() == '9';
    unit_.reporter.warning(
        text.place(),
        fmt::format("{} is not part of the operand, and is ignored{}", quote(trim(text.rest())),
                    octal ? ": a number that starts with 0 is octal" : ""));
  }

  // Of an expression that it cannot work out at once, GNU as keeps only the first operand.
  void emit_movia() {
    if (value_.name != nullptr && value_.name->kind == Name::Kind::operation &&
        unit_.workspace.options.dialect == Dialect::gnu) {
      const Value first = value_.name->left;
      value_ = {first.name, apply(Operator::add, first.number, value_.number)};
      unit_.reporter.warning(operand_->place,
                             "GNU as loads only the first operand of this expression, and so does "
                             "this: give the whole a name with .equ, and load that");
    }
    if (operand_->modifier != Modifier::none) {
      unit_.reporter.warning(operand_->place, "movia ignores the modifier, and loads all 32 bits");
    }
    constexpr Word kAddi = instruction_named("addi")->bits;
    const Word target = kB.of(bits_);
    operand_->modifier = Modifier::hiadj;
    unit_.emitter.emit(bits_, *operand_, value_);
    operand_->modifier = Modifier::lo;
    unit_.emitter.emit(kAddi | kA.with(target) | kB.with(target), *operand_, value_);
  }

  Unit& unit_;
  const Mnemonic& mnemonic_;
  Word bits_;
  std::optional<Operand> operand_;
  Value value_;
};

}  // namespace

bool assemble_instruction(Unit& unit, std::string_view name, Cursor& text) {
  const Mnemonic* mnemonic = find_mnemonic(name);
  if (mnemonic == nullptr) return false;
  unit.emitter.begin_instruction(unit.statement);
  InstructionReader reader(unit, *mnemonic);
  reader.read(text);
  reader.emit();
  return true;
}

std::string suggest_instruction(std::string_view name, bool stands_alone) {
  const std::string lower = lower_case(name);
  if (lower == "push") return ": write subi sp, sp, 4 and then stw register, 0(sp)";
  if (lower == "pop") return ": write ldw register, 0(sp) and then addi sp, sp, 4";
  std::string near;
  for (const Mnemonic& mnemonic : mnemonics()) {
    if (!nearly_equal(lower, mnemonic.name)) continue;
    near += fmt::format("{}{}", near.empty() ? "" : " or ", mnemonic.name);
  }
  if (!near.empty()) return fmt::format(": did you mean {}?", near);
  return stands_alone ? ": if it is a label, end it with a colon" : "";
}

}  // namespace n2sim::assembly
