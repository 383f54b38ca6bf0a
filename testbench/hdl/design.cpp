#include "testbench/hdl/design.h"

#include <algorithm>

#include "testbench/hdl/verilog/verilog_design.h"
#include "testbench/hdl/vhdl/vhdl_design.h"

namespace n2sim::hdl {

std::optional<std::size_t> Design::find_port(std::string_view name) const {
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  std::vector<std::size_t> alike;
  for (std::size_t i = 0; i < ports_.size(); ++i) {
    if (ports_[i].name == name) return i;
    if (std::ranges::equal(ports_[i].name, name, same_letter)) alike.push_back(i);
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

std::shared_ptr<const Design> load(const Sources& sources, const BuildOptions& options) {
  try {
    SourceSet set(sources);
    if (set.language == Language::vhdl) return load_vhdl(std::move(set), options);
    return load_verilog(std::move(set), options);
  } catch (const fs::filesystem_error& error) {
    throw InputError(error.path1().string(), error.code().message());
  }
}

}  // namespace n2sim::hdl
