// Small jobs on text that both languages need.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace n2sim::hdl {

// A file as editors save it (UTF-16, a byte order mark, CR or CRLF) to UTF-8 with line feeds.
std::string decode(std::string bytes);

std::string lower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Letters, digits and underscores.
bool is_word_part(char c);

// Whether `word` is in `list`, whose words are set apart by spaces.
bool is_among(std::string_view word, std::string_view list);

// Without the control characters that would command a terminal.
std::string printable(std::string_view text);

// What a design prints, of which only the start is kept.
class Printed {
 public:
  void add(std::string_view text);
  std::string take();
  // The end of all that was ever added, where the reason for a failure is.
  const std::string& tail() const { return tail_; }

 private:
  std::string kept_;
  std::string tail_;
  bool cut_ = false;
};

}  // namespace n2sim::hdl
