#include "assembler/source/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace n2sim::assembly {
namespace {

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

Name* NameTable::find(std::string_view text) const {
  const auto found = by_text_.find(text);
  return found == by_text_.end() ? nullptr : found->second;
}

Name& NameTable::get(std::string_view text) {
  if (Name* known = find(text)) return *known;
  Name& name = add(keep(text));
  by_text_.emplace(name.text, &name);
  return name;
}

Name& NameTable::replace(Name& old) {
  if (!old.used) return old;  // so that a counter in a loop takes no memory
  Name& name = add(old.text);
  name.type = old.type;
  name.global = old.global;
  name.weak = old.weak;
  old.replaced = true;
  by_text_[name.text] = &name;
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
  const std::string text = without_leading_zeros(digits) + '$';
  Name& name = get(fmt::format("{}{}", text, dollar_scope_));
  name.text = name.text.substr(0, text.size());
  return name;
}

}  // namespace n2sim::assembly
