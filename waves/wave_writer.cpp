#include "waves/wave_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <sstream>
#include <vector>

#include "assembler/diagnostic.h"

namespace n2sim {

void WaveFile::write(std::string_view bytes) const {
  if (out.write(bytes.data(), std::ssize(bytes))) return;
  throw InputError(name, fmt::format("cannot write the file: {}", std::strerror(errno)));
}

void ScopeVisitor::visit(std::span<const WaveVariable> variables) {
  std::vector<std::string> open;
  const auto move_to = [&](const std::string& scope) {
    std::vector<std::string> path;
    std::istringstream levels(scope);
    for (std::string level; std::getline(levels, level, '.');) path.push_back(level);
    const auto [old_level, new_level] = std::ranges::mismatch(open, path);
    std::for_each(old_level, open.end(), [&](const std::string& /*name*/) { leave_scope(); });
    std::for_each(new_level, path.end(), [&](const std::string& name) { enter_scope(name); });
    open = std::move(path);
  };
  for (const auto& [scope, name, width] : variables) {
    move_to(scope);
    add_variable(width > 1 ? fmt::format("{} [{}:0]", name, width - 1) : name, width);
  }
  move_to("");
}

}  // namespace n2sim
