// A value change dump, written as the values come.
#pragma once

#include <fmt/format.h>

#include <ostream>
#include <string>
#include <vector>

namespace n2sim {

// The caller sets the same variables in the same order at every time. The first round declares
// them, so there is no second list to keep in step.
class VcdWriter {
 public:
  explicit VcdWriter(std::ostream& out) : out_(out) {}

  void begin_round(std::uint64_t nanoseconds);
  void scope(std::string_view name);
  void set(std::string_view name, unsigned width, std::uint64_t value);
  void set_text(std::string_view name, std::string_view text);
  void end_round();

  // A later change of the first variable alone, which is meant for the clock.
  void set_first(std::uint64_t nanoseconds, bool value);
  void finish(std::uint64_t nanoseconds);

 private:
  struct Variable {
    std::string code;
    std::uint64_t value = 0;
    std::string text;
  };

  Variable& next_variable(std::string_view type, std::string_view name, unsigned width);
  void flush();

  std::ostream& out_;
  fmt::memory_buffer changes_;
  std::string header_ = "$version n2sim $end\n$timescale 1ns $end\n";
  std::vector<Variable> variables_;
  std::size_t next_ = 0;
  bool declaring_ = true;
};

}  // namespace n2sim
