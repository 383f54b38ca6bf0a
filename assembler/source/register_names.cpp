#include "assembler/source/register_names.h"

#include "assembler/source/text.h"
#include "sc_model/isa/registers.h"

namespace n2sim::assembly {
namespace {

// `prefix` and then a number below `count`, with no leading zero.
std::optional<Word> numbered(std::string_view text, std::string_view prefix, Word count) {
  if (text.size() <= prefix.size() || text.size() > prefix.size() + 2) return std::nullopt;
  if (name_key(text.substr(0, prefix.size())) != name_key(prefix)) return std::nullopt;
  const std::string_view digits = text.substr(prefix.size());
  Word value = 0;
  for (const char c : digits) {
    if (!is_digit(c)) return std::nullopt;
    value = value * 10 + (c - '0');
  }
  if (value >= count || (digits.size() > 1 && digits[0] == '0')) return std::nullopt;
  return value;
}

}  // namespace

std::optional<Word> general_register(std::string_view name) {
  if (const auto found = numbered(name, "r", kRegisterCount)) return found;
  const std::uint64_t key = name_key(name);
  for (const Reg reg : {Reg::sp, Reg::zero, Reg::fp, Reg::ra, Reg::gp, Reg::et, Reg::ea, Reg::at,
                        Reg::bt, Reg::ba}) {
    if (key == name_key(n2sim::name(reg))) return number(reg);
  }
  if (key == name_key("sstatus")) return number(Reg::ba);
  return std::nullopt;
}

std::optional<Word> epfl_register(std::string_view name) {
  if (const auto found = numbered(name, "v", 2)) return 2 + *found;
  if (const auto found = numbered(name, "a", 4)) return 4 + *found;
  if (const auto found = numbered(name, "t", 8)) return 8 + *found;
  if (const auto found = numbered(name, "s", 8)) return 16 + *found;
  return std::nullopt;
}

std::optional<Word> control_register(std::string_view name) {
  if (const auto found = numbered(name, "ctl", kRegisterCount)) return found;
  const std::string lower = lower_case(name);
  for (Word index = 0; index < kRegisterCount; ++index) {
    if (lower == n2sim::name(static_cast<ControlReg>(index))) return index;
  }
  return std::nullopt;
}

std::optional<Word> custom_register(std::string_view name) {
  return numbered(name, "c", kRegisterCount);
}

}  // namespace n2sim::assembly
