#include "assembler/source/globals.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "assembler/source/mnemonics.h"
#include "assembler/source/register_names.h"

namespace n2sim::assembly {
namespace {

constexpr std::int64_t kLargestSmallBlock = 8;  // which GCC expects within reach of gp

bool is_defined(const Name& name) { return name.kind != Name::Kind::undefined && !name.replaced; }

int strength(const Name& name) {
  if (name.kind == Name::Kind::common) return 1;
  return name.weak ? 0 : 2;
}

// GNU ld places common blocks in the order of its symbol table's buckets.
std::uint64_t linker_bucket(std::string_view text) {
  std::uint64_t hash = 0;
  const auto mix = [&](Word value) {
    hash += value + (value << 17);
    hash ^= hash >> 2;
  };
  for (const char c : text) mix(static_cast<std::uint8_t>(c));
  mix(text.size());
  return hash % 4051;
}

}  // namespace

void admit_guest(Units& units, std::size_t guest_units) {
  std::set<std::string_view> kept;
  std::map<std::string_view, std::vector<Name*>> wanted;
  for (std::size_t i = guest_units; i < units.size(); ++i) {
    for (const Name& name : units[i].names.all()) {
      if (name.global && is_defined(name) && !name.weak) kept.insert(name.text);
      if (name.kind == Name::Kind::undefined) wanted[name.text];
    }
  }
  for (std::size_t i = 0; i < guest_units; ++i) {
    for (Name& name : units[i].names.all()) {
      if (!is_defined(name) || name.is_temporary()) continue;
      if (kept.contains(name.text)) {
        name.global = false;
      } else if (const auto found = wanted.find(name.text); found != wanted.end()) {
        found->second.push_back(&name);
      }
    }
  }
  for (const auto& [text, definitions] : wanted) {
    if (definitions.size() == 1) definitions.front()->global = true;
  }
}

Globals::Globals(Units& units, Reporter& reporter) : units_(units), reporter_(reporter) {
  std::vector<Name*> open;
  for (Unit& unit : units) {
    for (Name& name : unit.names.all()) {
      if (name.global && is_defined(name)) offer(name);
      const bool yields = name.kind == Name::Kind::undefined || strength(name) < 2;
      if (yields && !name.replaced && !name.is_temporary()) open.push_back(&name);
    }
  }
  for (Name* name : open) {
    const auto winner = winners_.find(name->text);
    if (winner == winners_.end()) {
      undefined_.push_back(name);
    } else if (winner->second != name) {
      name->link = winner->second;
    }
  }
  place_common_blocks();
}

void Globals::offer(Name& name) {
  Name*& winner = winners_[name.text];
  if (winner == nullptr || strength(name) > strength(*winner)) {
    winner = &name;
  } else if (name.kind == Name::Kind::common && winner->kind == Name::Kind::common) {
    const std::int64_t alignment = std::max(name.left.number, winner->left.number);
    if (name.size.number > winner->size.number) winner = &name;
    winner->left.number = alignment;
  } else if (strength(name) == 2) {
    const auto is_number = [](const Name& n) {
      return n.kind == Name::Kind::equate && n.left.name == nullptr;
    };
    if (is_number(name) && is_number(*winner) && name.left.number == winner->left.number) return;
    reporter_.error(name.place,
                    fmt::format("the global symbol {} is already defined, at {}: rename "
                                "one, or make it local by dropping its .global",
                                quote(name.text), reporter_.describe(winner->place)));
  }
}

void Globals::place_common_blocks() {
  for (Unit& unit : units_) {
    std::vector<Name*> blocks;
    for (Name& name : unit.names.all()) {
      if (name.kind == Name::Kind::common && name.link == nullptr) blocks.push_back(&name);
    }
    std::ranges::reverse(blocks);
    std::ranges::stable_sort(blocks, {},
                             [](const Name* name) { return linker_bucket(name->text); });
    for (Name* name : blocks) {
      const bool small = name->size.number <= kLargestSmallBlock;
      InputSection& section =
          unit.emitter.standard_section(small ? kSmallCommonSection : kCommonSection, name->place);
      unit.emitter.switch_to(section, 0);
      const Word alignment = name->left.number;
      const Word used = unit.emitter.here().offset;
      section.alignment = std::max(section.alignment, alignment);
      unit.emitter.mark(Mark::Kind::data, name->place);
      unit.emitter.emit_fill(align_up(used, alignment) - used, {}, name->place);
      unit.emitter.define_label(*name);
      unit.emitter.emit_fill(name->size.number, {}, name->place);
      section.size = unit.emitter.here().offset;
    }
  }
}

Name& Globals::find_or_define(std::string_view text, Address value) {
  Name*& winner = winners_[text];
  if (winner == nullptr) {
    provided_.push_back(
        {.text = text, .kind = Name::Kind::equate, .global = true, .left = {.number = value}});
    winner = &provided_.back();
  }
  return *winner;
}

void Globals::provide(const Layout& layout) {
  const std::array<std::pair<std::string_view, Address>, 5> known{{{"_gp", layout.gp},
                                                                   {"_etext", layout.text_end},
                                                                   {"_edata", layout.data_end},
                                                                   {"__bss_start", layout.data_end},
                                                                   {"_end", layout.end}}};
  for (Name* name : undefined_) {
    for (const auto& [text, value] : known) {
      if (name->text == text) name->link = &find_or_define(text, value);
    }
  }
}

std::string Globals::explain_undefined(const Name& name, const Operand& operand) const {
  if (!name.text.empty() && is_digit(name.text.front())) {
    return fmt::format("no label '{}:' follows this",
                       name.text.substr(0, std::min(name.text.find('$'), name.text.size()) + 1));
  }
  const bool is_register = general_register(name.text) || epfl_register(name.text);
  if (is_register && !operand.mnemonic.empty()) {
    const Mnemonic* other = register_form(operand.mnemonic);
    return fmt::format("{} is a register, but a constant or a label goes here{}{}",
                       quote(name.text), other != nullptr ? ": use " : "",
                       other != nullptr ? other->name : "");
  }
  if (by_lower_case_.empty()) {
    for (const Unit& unit : units_) {
      for (const Name& other : unit.names.all()) {
        if (is_defined(other)) by_lower_case_.emplace(lower_case(other.text), &other);
      }
    }
  }
  const std::string start = fmt::format("{} is not defined", quote(name.text));
  const auto similar = by_lower_case_.find(lower_case(name.text));
  if (similar == by_lower_case_.end()) {
    return start + ": define it as a label or with .equ, or add the file that does";
  }
  const Name& other = *similar->second;
  if (other.text != name.text) {
    return fmt::format("{}: did you mean {}? Case matters", start, quote(other.text));
  }
  return fmt::format("{} in this file: to share the one at {}, add .global {} there", start,
                     reporter_.describe(other.place), name.text);
}

}  // namespace n2sim::assembly
