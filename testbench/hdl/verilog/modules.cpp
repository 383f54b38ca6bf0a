#include "testbench/hdl/verilog/modules.h"

#include <map>
#include <utility>

#include "testbench/hdl/hierarchy.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

using Tokens = std::span<const Token>;

// A unit, or nameless text between two.
struct Part {
  Tokens tokens;
  std::string_view keyword;
  Unit unit;
};

std::string_view text_at(Tokens tokens, std::size_t i) {
  return i < tokens.size() ? tokens[i].text : "";
}

bool opens_module(std::string_view word) { return word == "module" || word == "macromodule"; }

bool opens_unit(Tokens tokens) {
  return tokens[0].kind == Token::Kind::word && text_at(tokens, 1) != "class" &&
         is_among(tokens[0].text, "module macromodule package interface program primitive");
}

std::size_t unit_length(Tokens tokens) {
  const std::string end =
      opens_module(tokens[0].text) ? "endmodule" : "end" + std::string(tokens[0].text);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (opens_module(tokens[i].text)) return i;
    if (tokens[i].text == end)
      return std::min(text_at(tokens, i + 1) == ":" ? i + 3 : i + 1, tokens.size());
  }
  return tokens.size();
}

bool declares_ports(Tokens module) {
  int depth = 0;
  bool importing = false;
  for (std::size_t i = 1; i < module.size(); ++i) {
    const std::string_view text = module[i].text;
    if (text == "(" && depth++ == 0 && module[i - 1].text != "#")
      return text_at(module, i + 1) != ")";
    if (text == ")") --depth;
    if (text == "import") importing = true;
    if (text == ";" && !std::exchange(importing, false)) break;
  }
  return false;
}

std::vector<Part> split_into_parts(Tokens tokens) {
  std::vector<Part> parts;
  while (!tokens.empty()) {
    Part& part = parts.emplace_back();
    std::size_t length = 1;
    if (opens_unit(tokens)) {
      length = unit_length(tokens);
      part.keyword = tokens[0].text;
      part.unit.name = text_at(tokens, is_among(text_at(tokens, 1), "automatic static") ? 2 : 1);
      part.unit.has_ports = opens_module(part.keyword) && declares_ports(tokens.first(length));
    } else {
      while (length < tokens.size() && !opens_unit(tokens.subspan(length))) ++length;
    }
    part.unit.place = tokens[0].place;
    part.tokens = tokens.first(length);
    tokens = tokens.subspan(length);
  }
  return parts;
}

// A signal may share its name with a module, so only NAME #, NAME INSTANCE ( and the like count.
bool instantiates(Tokens tokens, std::size_t i) {
  if (text_at(tokens, i + 1) == "#") return true;
  if (text_at(tokens, i + 1) == "(") return i == 0 || tokens[i - 1].text != ".";
  return i + 2 < tokens.size() && tokens[i + 1].kind != Token::Kind::other &&
         is_among(tokens[i + 2].text, "( [ ;");
}

class Selector {
 public:
  explicit Selector(Tokens tokens) : parts_(split_into_parts(tokens)), taken_(parts_.size()) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (!parts_[i].unit.name.empty()) by_name_.emplace(parts_[i].unit.name, i);
    }
    for (Part& part : parts_) find_uses(part);
  }

  Selection select(const SourceSet& sources) {
    std::vector<Unit> units;
    std::set<std::string> used_outside;
    for (const Part& part : parts_) {
      if (part.keyword.empty()) used_outside.insert(part.unit.uses.begin(), part.unit.uses.end());
      if (!part.keyword.empty()) units.push_back(part.unit);
    }
    selection_.top = choose_top(units, sources.top);
    for (Unit& unit : units) {
      if (unit.name == selection_.top) unit.uses.merge(used_outside);
    }
    const std::set<std::string> needed = needed_units(units, selection_.top, sources);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const std::string& name = parts_[i].unit.name;
      if (name.empty() || (needed.contains(name) && by_name_.at(name) == i)) take(i);
    }
    return selection_;
  }

 private:
  void find_uses(Part& part) const {
    for (std::size_t i = 0; i < part.tokens.size(); ++i) {
      const auto found = by_name_.find(part.tokens[i].text);
      if (found == by_name_.end()) continue;
      if (!opens_module(parts_[found->second].keyword) || instantiates(part.tokens, i)) {
        part.unit.uses.insert(found->first);
      }
    }
  }

  void take(std::size_t index) {
    if (taken_[index]) return;
    taken_[index] = true;
    for (const std::string& name : parts_[index].unit.uses) {
      if (parts_[by_name_.at(name)].keyword == "package") take(by_name_.at(name));
    }
    selection_.parts.push_back(parts_[index].tokens);
  }

  std::vector<Part> parts_;
  std::vector<bool> taken_;
  std::map<std::string, std::size_t, std::less<>> by_name_;
  Selection selection_;
};

}  // namespace

Selection select_modules(Tokens tokens, const SourceSet& sources) {
  return Selector(tokens).select(sources);
}

}  // namespace n2sim::hdl
