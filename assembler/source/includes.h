// Finds and reads the files that .include and .incbin name. Each is read once.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "assembler/source/sources.h"

namespace n2sim::assembly {

class Includes {
 public:
  struct Found {
    std::uint32_t file = 0;
    bool read_before = false;
  };

  Includes(Sources& sources, const AssemblyOptions& options)
      : sources_(sources), options_(options) {}

  // `from` is the place of the name. These throw StatementError.
  Found source(const std::string& name, Place from);
  std::string_view binary(const std::string& name, Place from);

 private:
  const std::optional<std::filesystem::path>& search(const std::string& name, Place from);

  Sources& sources_;
  const AssemblyOptions& options_;
  std::map<std::pair<std::uint32_t, std::string>, std::optional<std::filesystem::path>> searched_;
  std::map<std::string, std::uint32_t> sources_by_path_;
  std::map<std::string, std::string> binaries_by_path_;
};

}  // namespace n2sim::assembly
