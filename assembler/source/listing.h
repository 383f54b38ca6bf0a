// The listing: every source line beside its address and bytes, with expansions shown.
#pragma once

#include <span>
#include <string>

#include "assembler/source/cursor.h"
#include "assembler/source/object.h"

namespace n2sim::assembly {

struct ListedStatement {
  Place place;
  std::size_t depth = 0;  // of expansions
  std::string expanded;   // empty at depth 0, where the line itself is shown
  const Subsection* subsection = nullptr;
  std::size_t first_mark = 0;
  std::size_t end_mark = 0;
};

// Called before and after the statement is assembled.
ListedStatement begin_listed(Cursor statement, std::size_t depth, const Subsection& subsection);
void end_listed(ListedStatement& listed);

std::string make_listing(std::span<const ListedStatement> statements, const Sources& sources,
                         const Program& program);

}  // namespace n2sim::assembly
