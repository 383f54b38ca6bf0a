#include "assembler/source/operand.h"

#include <fmt/core.h>

#include "assembler/source/evaluator.h"
#include "sc_model/isa/encoding.h"

namespace n2sim::assembly {
namespace {

using Slot = Operand::Slot;
using Modifier = Operand::Modifier;
using Adjust = Operand::Adjust;

struct Range {
  std::int64_t lowest;
  std::int64_t highest;

  bool holds(std::int64_t value) const { return value >= lowest && value <= highest; }
};

constexpr Range kSigned16{-32768, 32767};
constexpr Range kAnyWord{-std::int64_t{0xffffffff}, 0xffffffff};

Range range_of(const Operand& operand) {
  if (operand.modifier == Modifier::gprel) return kSigned16;
  if (operand.modifier != Modifier::none) return kAnyWord;
  if (operand.any_16_bits) return {-32768, 65535};
  switch (operand.slot) {
    case Slot::unsigned16: return {0, 65535};
    case Slot::imm5: return {0, 31};
    case Slot::custom: return {0, 255};
    case Slot::call: return kAnyWord;
    default: return kSigned16;
  }
}

Field field_of(Slot slot) {
  switch (slot) {
    case Slot::imm5: return kImm5;
    case Slot::custom: return kCustomN;
    case Slot::call: return kImm26;
    default: return kImm16;
  }
}

std::string_view cure(const Operand& operand) {
  const std::string_view mnemonic = operand.mnemonic;
  if (operand.slot == Slot::imm5 || operand.slot == Slot::custom) return "";
  if (mnemonic == "movia" || operand.modifier != Modifier::none) return "";
  if (mnemonic.starts_with("mov")) return ": use movia, which takes any 32-bit value";
  if (mnemonic.starts_with("ld") || mnemonic.starts_with("st")) {
    return ": put the address in a register with movia, and use an offset of 0";
  }
  return ": put the value in a register with movia, and use the instruction that takes registers";
}

std::string out_of_range(const Operand& operand, std::int64_t written, Range range) {
  if (operand.slot == Slot::branch) {
    return fmt::format("the target is {} bytes away, but a branch reaches {} to {}: use jmpi",
                       written, range.lowest, range.highest);
  }
  if (operand.modifier == Modifier::gprel) {
    return fmt::format(
        "the symbol is {} bytes from _gp, but %gprel reaches {} to {}: "
        "put it in .sdata, or use movia",
        written, range.lowest, range.highest);
  }
  if (operand.adjust == Adjust::negate) range = {-range.highest, -range.lowest};
  if (operand.adjust == Adjust::increment) range = {range.lowest - 1, range.highest - 1};
  const std::string hexadecimal = written > 255 ? fmt::format(" ({:#x})", written) : "";
  return fmt::format("{}{} does not fit in {}, which takes {} to {}{}", written, hexadecimal,
                     operand.mnemonic, range.lowest, range.highest, cure(operand));
}

void store_datum(std::uint8_t* out, const Operand& operand, std::int64_t value,
                 Reporter& reporter) {
  store_little_endian(out, value, operand.bytes);
  if (operand.bytes >= 8) return;
  const std::int64_t top = (std::int64_t{1} << (8 * operand.bytes)) - 1;
  if (Range{-top - 1, top}.holds(value)) return;
  reporter.warning(operand.place, fmt::format("{:#x} does not fit in {} bits and is cut to {:#x}",
                                              value, 8 * operand.bytes, value & top));
}

}  // namespace

void store_operand(std::uint8_t* out, const Operand& operand, std::int64_t value,
                   Reporter& reporter) {
  if (operand.slot == Slot::data) return store_datum(out, operand, value, reporter);

  const std::int64_t written = value;
  if (operand.adjust == Adjust::negate) value = apply(Operator::negate, value, 0);
  if (operand.adjust == Adjust::increment) value = apply(Operator::add, value, 1);
  const Range range = range_of(operand);
  // 0xffffffff is a way to write -1.
  if (range.lowest < 0 && kAnyWord.holds(value)) value = static_cast<SignedWord>(value);
  if (!range.holds(value))
    return reporter.error(operand.place, out_of_range(operand, written, range));

  auto bits = static_cast<Word>(value);
  if ((operand.slot == Slot::branch || operand.slot == Slot::call) && bits % 4 != 0) {
    reporter.warning(operand.place, "the target is not a multiple of 4, so it is no instruction");
  }
  if (operand.slot == Slot::call) bits >>= 2;
  if (operand.modifier == Modifier::hi) bits >>= 16;
  if (operand.modifier == Modifier::hiadj) bits = (bits + 0x8000) >> 16;
  store_little_endian(out, load_word(out) | field_of(operand.slot).with(bits), 4);
}

}  // namespace n2sim::assembly
