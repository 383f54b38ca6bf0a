// The text of the sources that an ELF file names but does not hold.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "assembler/program.h"

namespace n2sim::page {

class SourceFinder {
 public:
  // `loaded` is the file that the program came from.
  SourceFinder(const Program& program, std::filesystem::path loaded);

  // Of one of the program's files. Empty if it is not to be found.
  const std::string& text(unsigned file);

  // A line for each file that was read: whoever passes the page on should know what is in it.
  const std::string& notes() const { return notes_; }

 private:
  std::string search(unsigned file);

  const Program& program_;
  std::filesystem::path loaded_;
  std::vector<unsigned> last_lines_;  // that have code, for each file
  std::map<unsigned, std::string> searched_;
  std::string notes_;
};

}  // namespace n2sim::page
