// The files that have been read, and places in them.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/source/assemble.h"

namespace n2sim::assembly {

struct Place {
  std::uint32_t file = 0;
  std::uint32_t offset = 0;
  std::uint32_t call = 0;  // the macro call being expanded, from Sources::add_call; 0 for none
};

class Sources {
 public:
  struct File {
    SourceFile source;
    std::string scrubbed;
    std::optional<std::uint32_t> unclosed_comment;
    bool built_in = false;
    std::vector<std::uint32_t> line_starts;
  };

  explicit Sources(Dialect dialect) : dialect_(dialect) {}

  std::uint32_t add(SourceFile source, bool built_in = false);
  const File& operator[](std::uint32_t file) const { return files_[file]; }

  std::uint32_t add_call(Place place);
  Place caller_of(Place place) const { return calls_[place.call - 1]; }

  // Outside any macro: the statement that the user wrote to get here.
  Place outermost(Place place) const;

  // From 1. `guess` makes walking through a file in order cheap.
  unsigned line_of(Place place, unsigned guess = 1) const;
  std::string_view line_text(std::uint32_t file, unsigned line) const;

  // Gives up the texts, in the order of their numbers.
  std::vector<SourceFile> release();

 private:
  Dialect dialect_;
  std::deque<File> files_;  // views into the texts must outlive later additions
  std::vector<Place> calls_;
};

}  // namespace n2sim::assembly
