// What n2sim needs to know of VHDL before GHDL reads it.
#pragma once

#include <set>

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

struct VhdlOutline {
  std::string top;
  std::size_t top_file = 0;
  std::set<std::string> buffers;  // the top's ports of that mode, which VPI takes for signals
  std::vector<std::size_t>
      files;  // all but those that hold only entities which the top does not need
};

// Unless the sources are trusted, refuses foreign calls and takes the word out of the copies. If
// GHDL cannot be confined on this system, refuses files too.
VhdlOutline outline_vhdl(SourceSet& sources, bool trusted, bool confined);

}  // namespace n2sim::hdl
