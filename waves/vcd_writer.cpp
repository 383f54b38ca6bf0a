#include "waves/vcd_writer.h"

#include <fmt/compile.h>

namespace n2sim {
namespace {

std::string code_of(std::size_t index) {
  constexpr std::size_t kLetters = 26;
  std::string code(1, static_cast<char>('a' + index % kLetters));
  if (index >= kLetters) code += code_of(index / kLetters);
  return code;
}

}  // namespace

void VcdWriter::begin_round(std::uint64_t nanoseconds) {
  fmt::format_to(fmt::appender(changes_), FMT_COMPILE("#{}\n"), nanoseconds);
  if (declaring_) changes_.append(std::string_view("$dumpvars\n"));
  next_ = 0;
}

void VcdWriter::scope(std::string_view name) {
  if (!declaring_) return;
  if (!variables_.empty()) header_ += "$upscope $end\n";
  header_ += fmt::format("$scope module {} $end\n", name);
}

VcdWriter::Variable& VcdWriter::next_variable(std::string_view type, std::string_view name,
                                              unsigned width) {
  if (declaring_) {
    variables_.push_back({code_of(variables_.size())});
    header_ += fmt::format("$var {} {} {} {}{} $end\n", type, width, variables_.back().code, name,
                           width > 1 ? fmt::format(" [{}:0]", width - 1) : "");
  }
  return variables_[next_++];
}

void VcdWriter::set(std::string_view name, unsigned width, std::uint64_t value) {
  Variable& variable = next_variable("wire", name, width);
  if (variable.value == value && !declaring_) return;
  variable.value = value;
  const auto out = fmt::appender(changes_);
  if (width == 1) {
    fmt::format_to(out, FMT_COMPILE("{}{}\n"), value, variable.code);
  } else {
    fmt::format_to(out, FMT_COMPILE("b{:b} {}\n"), value, variable.code);
  }
}

// GTKWave's extension, which Surfer reads too. A value ends at white space, so that is escaped.
void VcdWriter::set_text(std::string_view name, std::string_view text) {
  Variable& variable = next_variable("string", name, 1);
  if (variable.text == text && !declaring_) return;
  variable.text = text;
  changes_.push_back('s');
  for (const unsigned char c : text.empty() ? " " : text) {
    if (c > ' ' && c <= '~' && c != '\\') {
      changes_.push_back(static_cast<char>(c));
    } else {
      fmt::format_to(fmt::appender(changes_), FMT_COMPILE("\\{:03o}"), c);
    }
  }
  fmt::format_to(fmt::appender(changes_), FMT_COMPILE(" {}\n"), variable.code);
}

void VcdWriter::end_round() {
  if (declaring_) {
    out_ << header_ << "$upscope $end\n$enddefinitions $end\n";
    changes_.append(std::string_view("$end\n"));
    declaring_ = false;
  }
  constexpr std::size_t kFlushBytes = std::size_t{1} << 16;
  if (changes_.size() > kFlushBytes) flush();
}

void VcdWriter::set_first(std::uint64_t nanoseconds, bool value) {
  begin_round(nanoseconds);
  set({}, 1, value);
}

void VcdWriter::finish(std::uint64_t nanoseconds) {
  begin_round(nanoseconds);
  flush();
}

void VcdWriter::flush() {
  out_.write(changes_.data(), static_cast<std::streamsize>(changes_.size()));
  changes_.clear();
}

}  // namespace n2sim
