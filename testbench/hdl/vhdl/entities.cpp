#include "testbench/hdl/vhdl/entities.h"

#include <algorithm>
#include <map>

#include "testbench/hdl/hierarchy.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

struct Lexeme {
  std::string text;  // in lower case
  Place place;
};

// Of the comment, string or character at the start, if there is one.
std::size_t skipped_length(std::string_view text, bool after_name) {
  if (text.starts_with("--")) return text.find('\n');
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text[0] == '"') return text.find_first_of("\"\n", 1) + 1;
  if (text[0] == '\'' && !after_name && text.size() > 2 && text[2] == '\'') return 3;
  return std::isspace(static_cast<unsigned char>(text[0])) != 0 ? 1 : 0;
}

std::vector<Lexeme> read_lexemes(std::string_view text, std::size_t file) {
  std::vector<Lexeme> lexemes;
  Place place{file, 1, 1};
  for (bool after_name = false; !text.empty();) {
    std::size_t length = skipped_length(text, after_name);
    after_name = length == 0 && is_word_part(text[0]);
    if (length == 0) {
      length = after_name ? std::ranges::find_if_not(text, is_word_part) - text.begin() : 1;
      lexemes.push_back({lower(text.substr(0, length)), place});
    }
    place.advance(text.substr(0, length));
    text.remove_prefix(length);
  }
  return lexemes;
}

// Wherever it stands, so that no difference between GHDL's reading and ours lets one through.
void spoil_word(std::string& text, std::string_view word) {
  const std::string folded = lower(text);
  for (auto at = folded.find(word); at != std::string::npos; at = folded.find(word, at + 1)) {
    const auto is_letter_at = [&](std::size_t i) {
      return i < text.size() && (text[i] == '_' || std::isalpha(folded[i] & 0xff) != 0);
    };
    if (!is_letter_at(at - 1) && !is_letter_at(at + word.size())) text[at + 1] = 'q';
  }
}

class Outliner {
 public:
  void read(std::vector<Lexeme> lexemes, std::size_t file) {
    lexemes_ = std::move(lexemes);
    std::string owner;
    bool in_entity = false;
    for (std::size_t i = 0; i < lexemes_.size(); ++i) {
      const std::string_view word = at(i);
      if (word == "entity" && at(i + 2) == "is") {
        owner = at(i + 1);
        in_entity = true;
        entities_.push_back({owner, lexemes_[i].place});
        owners_[file].insert(owner);
      } else if (is_among(word, "architecture configuration") && at(i + 2) == "of") {
        owner = at(i + 3);
        in_entity = false;
        owners_[file].insert(owner);
      } else if (word == "package" && at(i - 1) != "end") {
        in_entity = false;
        with_packages_.insert(file);
      } else if (in_entity && word == "port") {
        entities_.back().has_ports = true;
      } else if (in_entity && word == "buffer") {
        add_buffers(owner, i);
      } else if (word == "entity" && at(i + 2) == ".") {
        uses_[owner].emplace(at(i + 3));
      } else if (is_among(at(i + 1), "port generic") && at(i + 2) == "map") {
        uses_[owner].emplace(word);
      }
    }
  }

  VhdlOutline outline(const SourceSet& sources) {
    for (Unit& entity : entities_) entity.uses = uses_[entity.name];
    VhdlOutline outline{.top = choose_top(entities_, lower(sources.top))};
    outline.top_file = std::ranges::find(entities_, outline.top, &Unit::name)->place.file;
    outline.buffers = buffers_[outline.top];
    const std::set<std::string> needed = needed_units(entities_, outline.top, sources);
    for (std::size_t file = 0; file < sources.files.size(); ++file) {
      const auto is_needed = [&](const std::string& name) { return needed.contains(name); };
      if (with_packages_.contains(file) || owners_[file].empty() ||
          std::ranges::any_of(owners_[file], is_needed)) {
        outline.files.push_back(file);
      }
    }
    return outline;
  }

 private:
  std::string_view at(std::size_t i) const {
    return i < lexemes_.size() ? std::string_view(lexemes_[i].text) : "";
  }

  // NAME, NAME : buffer
  void add_buffers(const std::string& entity, std::size_t i) {
    for (; is_among(at(i - 1), ": ,"); i -= 2) buffers_[entity].emplace(at(i - 2));
  }

  std::vector<Lexeme> lexemes_;
  std::vector<Unit> entities_;
  std::map<std::string, std::set<std::string>> uses_;
  std::map<std::string, std::set<std::string>> buffers_;
  std::map<std::size_t, std::set<std::string>> owners_;
  std::set<std::size_t> with_packages_;
};

void screen_vhdl(SourceSet& sources, std::size_t file, bool confined) {
  const std::vector<Lexeme> lexemes = read_lexemes(sources.files[file].text, file);
  for (std::size_t i = 0; i < lexemes.size(); ++i) {
    if (lexemes[i].text == "foreign" && i > 0 && lexemes[i - 1].text == "attribute") {
      sources.refuse(lexemes[i].place, "a foreign subprogram runs code on this computer");
    }
    if (lexemes[i].text == "file" && !confined) {
      sources.refuse(lexemes[i].place, "this system has no Landlock to confine a file");
    }
  }
  spoil_word(sources.files[file].copy, "foreign");
  if (confined) return;
  spoil_word(sources.files[file].copy, "file");
  spoil_word(sources.files[file].copy, "file_open");
}

}  // namespace

VhdlOutline outline_vhdl(SourceSet& sources, bool trusted, bool confined) {
  Outliner outliner;
  for (std::size_t file = 0; file < sources.files.size(); ++file) {
    outliner.read(read_lexemes(sources.files[file].text, file), file);
  }
  VhdlOutline outline = outliner.outline(sources);
  if (trusted) return outline;
  for (const std::size_t file : outline.files) screen_vhdl(sources, file, confined);
  return outline;
}

}  // namespace n2sim::hdl
