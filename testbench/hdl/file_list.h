// The `-f` lists that simulators share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace n2sim::hdl {

struct ListEntry {
  enum class Kind { source, list, include_folder, define, parameter, top };
  Kind kind = Kind::source;
  std::string value;  // a path exists: beside the list, or else from the current folder
};

// No option is ever passed on to a tool: one that is not known is an InputError.
std::vector<ListEntry> read_file_list(const std::filesystem::path& list);

}  // namespace n2sim::hdl
