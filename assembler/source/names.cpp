#include "assembler/source/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace n2sim::assembly {
namespace {

std::uint32_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

std::string without_leading_zeros(std::string_view digits) {
  return std::string(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
}

}  // namespace

std::string_view NameTable::keep(std::string_view text) {
  auto* copy = static_cast<char*>(arena_.allocate(text.size() + 1, 1));
  std::ranges::copy(text, copy);
  return {copy, text.size()};
}

Name& NameTable::add(std::string_view kept_text) {
  Name& name = names_.emplace_back();
  name.text = kept_text;
  name.index = names_.size() - 1;
  return name;
}

Name& NameTable::unnamed() { return add({}); }

std::size_t NameTable::slot_of(std::string_view text, std::uint32_t hash) const {
  for (std::size_t at = hash;; ++at) {
    at &= slots_.size() - 1;
    const Slot& slot = slots_[at];
    if (slot.name == 0 || (slot.hash == hash && names_[slot.name - 1].text == text)) return at;
  }
}

void NameTable::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
    if (slot.name != 0) slots_[slot_of(names_[slot.name - 1].text, slot.hash)] = slot;
  }
}

const Name* NameTable::find(std::string_view text) const {
  const Slot& slot = slots_[slot_of(text, hash_of(text))];
  return slot.name == 0 ? nullptr : &names_[slot.name - 1];
}

Name& NameTable::get(std::string_view text) {
  if (2 * slots_used_ == slots_.size()) grow();
  const std::uint32_t hash = hash_of(text);
  Slot& slot = slots_[slot_of(text, hash)];
  if (slot.name == 0) {
    slot = {hash, add(keep(text)).index + 1};
    ++slots_used_;
  }
  return names_[slot.name - 1];
}

Name& NameTable::replace(Name& old) {
  if (!old.used) return old;  // so that a counter in a loop takes no memory
  Name& name = add(old.text);
  name.type = old.type;
  name.global = old.global;
  name.weak = old.weak;
  old.replaced = true;
  slots_[slot_of(name.text, hash_of(name.text))].name = name.index + 1;
  return name;
}

Name& NameTable::next_numeric(std::string_view digits) {
  const std::string number = without_leading_zeros(digits);
  Name*& next = numeric_[number].next;
  if (next == nullptr) next = &add(keep(number));
  return *next;
}

Name* NameTable::previous_numeric(std::string_view digits) const {
  const auto found = numeric_.find(without_leading_zeros(digits));
  return found == numeric_.end() ? nullptr : found->second.previous;
}

Name& NameTable::define_numeric(std::string_view digits) {
  Name& name = next_numeric(digits);
  numeric_[without_leading_zeros(digits)] = {.previous = &name};
  return name;
}

Name& NameTable::dollar_label(std::string_view digits) {
  return get(fmt::format("{}${}", without_leading_zeros(digits), dollar_scope_));
}

}  // namespace n2sim::assembly
