#include "testbench/hdl/file_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "assembler/diagnostic.h"
#include "assembler/files.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

class ListReader {
 public:
  explicit ListReader(std::filesystem::path list)
      : list_(std::move(list)), text_(decode(read_file(list_))) {}

  std::vector<ListEntry> read() {
    for (std::string word = next(); !word.empty(); word = next()) take(word);
    return entries_;
  }

 private:
  using Kind = ListEntry::Kind;
  struct Option {
    std::string_view name;
    Kind kind;
  };

  void take(const std::string& word) {
    static constexpr std::array<Option, 7> kSeparate{{{"-f", Kind::list},
                                                      {"-F", Kind::list},
                                                      {"-v", Kind::source},
                                                      {"-y", Kind::source},
                                                      {"-I", Kind::include_folder},
                                                      {"--top", Kind::top},
                                                      {"--top-module", Kind::top}}};
    static constexpr std::array<Option, 6> kJoined{{{"+incdir+", Kind::include_folder},
                                                    {"+define+", Kind::define},
                                                    {"-I", Kind::include_folder},
                                                    {"-D", Kind::define},
                                                    {"-G", Kind::parameter},
                                                    {"-g", Kind::parameter}}};
    for (const auto& [name, kind] : kSeparate) {
      if (word == name) return add(kind, next());
    }
    for (const auto& [name, kind] : kJoined) {
      if (!word.starts_with(name)) continue;
      const std::string rest = word.substr(name.size());
      for (const auto part : split(rest, name[0] == '+' ? '+' : '\n')) add(kind, std::string(part));
      return;
    }
    if (word.starts_with("+libext+") || word.starts_with("-W") || is_among(word, "-sv --sv"))
      return;
    if (word[0] == '-' || word[0] == '+') fail(fmt::format("a list cannot hold '{}'", word));
    add(Kind::source, word);
  }

  void add(Kind kind, const std::string& value) {
    if (value.empty()) fail("an option lacks its value");
    const bool is_path = kind == Kind::source || kind == Kind::list || kind == Kind::include_folder;
    entries_.push_back({kind, is_path ? locate(value) : value});
  }

  std::string locate(const std::string& word) const {
    std::string name = with_variables(word);
    std::ranges::replace(name, '\\', '/');
    for (const auto& path : {list_.parent_path() / name, std::filesystem::path(name)}) {
      std::error_code error;
      if (exists(path, error)) return path;
    }
    fail(fmt::format("cannot find '{}'", word));
  }

  // $NAME, ${NAME} or $(NAME), at the start.
  static std::string with_variables(const std::string& word) {
    if (!word.starts_with('$')) return word;
    const std::size_t end = std::min(word.find('/'), word.size());
    std::string name = word.substr(0, end);
    std::erase_if(name, [](char c) { return !is_word_part(c); });
    const char* value = std::getenv(name.c_str());
    return value == nullptr ? word : value + word.substr(end);
  }

  // Empty at the end.
  std::string next() {
    skip_blanks();
    std::string word;
    bool quoted = false;
    for (; at_ < text_.size() && text_[at_] != '\n' && (quoted || !is_blank()); ++at_) {
      if (text_[at_] == '"') quoted = !quoted;
      if (text_[at_] != '"' || word.contains('=')) word += text_[at_];
    }
    return word;
  }

  bool is_blank() const { return std::isspace(static_cast<unsigned char>(text_[at_])) != 0; }

  void skip_blanks() {
    while (at_ < text_.size()) {
      const std::string_view rest = std::string_view(text_).substr(at_);
      if (rest.starts_with("//") || rest.starts_with('#')) {
        at_ += rest.find('\n');
      } else if (rest.starts_with("/*")) {
        at_ += std::min(rest.find("*/"), rest.size() - 2) + 2;
      } else if (is_blank()) {
        ++at_;
      } else {
        return;
      }
    }
  }

  [[noreturn]] void fail(const std::string& message) const {
    const auto line = 1 + std::ranges::count(std::string_view(text_).substr(0, at_), '\n');
    throw InputError({{.file = list_.string(),
                       .line = static_cast<unsigned>(line),
                       .message = printable(message)}});
  }

  std::filesystem::path list_;
  std::string text_;
  std::size_t at_ = 0;
  std::vector<ListEntry> entries_;
};

}  // namespace

std::vector<ListEntry> read_file_list(const std::filesystem::path& list) {
  return ListReader(list).read();
}

}  // namespace n2sim::hdl
