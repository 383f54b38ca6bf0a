// Gathers errors and warnings, so that one run reports them all.
#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "assembler/diagnostic.h"
#include "assembler/source/sources.h"

namespace n2sim::assembly {

// Abandons one statement. Assembly goes on with the next.
struct StatementError : std::runtime_error {
  StatementError(Place where, const std::string& message) : runtime_error(message), place(where) {}
  Place place;
};

class Reporter {
 public:
  explicit Reporter(const Sources& sources) : sources_(sources) {}

  void error(Place place, std::string message);
  void warning(Place place, std::string message);

  // For a passed limit, and for whatever else makes going on pointless. Throws InputError.
  [[noreturn]] void stop(Place place, std::string message);

  // Throws InputError if there has been an error.
  void check() const;

  // In the order of the source.
  std::vector<Diagnostic> diagnostics() const;

  // "file:line", for a message that mentions a second place.
  std::string describe(Place place) const;

 private:
  struct Message {
    Severity severity;
    Place place;
    std::string text;
  };

  bool is_new(Severity severity, Place place);
  Diagnostic locate(Severity severity, Place place, std::string text) const;

  const Sources& sources_;
  std::vector<Message> messages_;
  std::set<std::tuple<Severity, std::uint32_t, std::uint32_t, std::uint32_t>> seen_;
  std::size_t errors_ = 0;
  std::size_t repeated_errors_ = 0;
};

}  // namespace n2sim::assembly
