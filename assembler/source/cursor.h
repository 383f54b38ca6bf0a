// A reading position in one scrubbed statement. Spaces before a token are skipped.
#pragma once

#include <string>
#include <string_view>

#include "assembler/source/reporter.h"
#include "assembler/source/text.h"

namespace n2sim::assembly {

class Cursor {
 public:
  Cursor() = default;

  // `verbatim` says that the text is as in the file, so that columns can be told apart.
  Cursor(std::string_view text, Place start, bool verbatim)
      : rest_(text), begin_(text.data()), start_(start), verbatim_(verbatim) {}

  std::string_view rest() {
    while (!rest_.empty() && rest_.front() == ' ') rest_.remove_prefix(1);
    return rest_;
  }
  bool at_end() { return rest().empty(); }
  char peek() { return at_end() ? '\n' : rest_.front(); }
  bool verbatim() const { return verbatim_; }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest().substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_rest() { return trim(take(std::string_view::npos)); }

  // The next `count` characters, as a cursor of their own.
  Cursor split(std::size_t count) {
    const Place start = place();
    return {take(count), start, verbatim_};
  }

  bool accept(char c) {
    if (peek() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }

  // A run of letters, digits and the like; possibly empty.
  std::string_view word() {
    const std::string_view text = rest();
    std::size_t length = 0;
    while (length < text.size() && is_name_part(text[length])) ++length;
    rest_.remove_prefix(length);
    return text.substr(0, length);
  }

  Place place() {
    Place here = start_;
    if (verbatim_) here.offset += rest().data() - begin_;
    return here;
  }

  // These throw StatementError if the text is anything else.
  std::string_view symbol_name();  // plain or in double quotes
  std::string string();            // with its escapes replaced
  void expect(char c);
  void expect_end();

  [[noreturn]] void fail(const std::string& message) { throw StatementError(place(), message); }
  [[noreturn]] void fail_expecting(std::string_view what);

 private:
  std::string_view string_body();

  std::string_view rest_;
  const char* begin_ = nullptr;
  Place start_;
  bool verbatim_ = false;
};

}  // namespace n2sim::assembly
