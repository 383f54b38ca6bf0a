// The instructions that a page mentions, each with a line in a source file or in a disassembly.
#pragma once

#include <map>
#include <vector>

#include "assembler/program.h"
#include "sc_model/platform/memory.h"
#include "waves/page/archive.h"
#include "waves/page/source_finder.h"

namespace n2sim::page {

// A page is passed round, so it names no folder.
inline std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

class CodeTable {
 public:
  // Its row in the table "instruction".
  Number row_of(Address pc, Word word);

  // Writes the tables "instruction" and "file". `memory` gives the disassembly its context.
  void write(Archive& archive, const Program& program, SourceFinder& sources,
             const Memory& memory) const;

 private:
  using Key = std::pair<Address, Word>;  // a program may rewrite its code

  std::map<Key, Number> write_disassembly(Archive& archive, const Program& program,
                                          SourceFinder& sources, const Memory& memory) const;

  std::map<Key, Number> rows_;
  std::vector<Key> keys_;
};

}  // namespace n2sim::page
