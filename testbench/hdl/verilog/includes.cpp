#include "testbench/hdl/verilog/includes.h"

#include <algorithm>

#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

// The name that the copy should include instead. None if there is no such file.
std::optional<std::string> resolve_include(SourceSet& sources, std::size_t from, std::string name,
                                           bool trusted) {
  std::ranges::replace(name, '\\', '/');
  std::vector<fs::path> folders{sources.files[from].path.parent_path()};
  folders.insert(folders.end(), sources.search.begin(), sources.search.end());
  const std::size_t given = folders.size();
  folders.emplace_back();
  bool outside = fs::path(name).is_absolute();
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const fs::path path = folders[i] / name;
    std::error_code error;
    if (!is_regular_file(path, error)) continue;
    const fs::path real = fs::canonical(path);
    const bool listed = is_verilog_name(real) &&
                        std::any_of(folders.begin(), folders.begin() + static_cast<long>(given),
                                    [&](const fs::path& folder) {
                                      return is_inside(real, fs::weakly_canonical(folder / "."));
                                    });
    if (!trusted && !listed && !sources.may_read(real)) {
      outside = true;
      continue;
    }
    const std::size_t file = sources.add(path, false, false);
    if (!sources.files[file].named && file != from) sources.files[file].compiled = false;
    return sources.copy_name(file);
  }
  if (outside && !trusted) return std::string(kOutsideInclude);
  return std::nullopt;
}

// The file of an `include, or a header's name that a `define holds for one.
bool names_include(std::string_view before, std::string_view name) {
  before = before.substr(before.rfind('\n') + 1);
  if (before.contains("`define") && is_verilog_name(name)) return true;
  return before.substr(0, before.find_last_not_of(" \t") + 1).ends_with("`include");
}

std::string with_includes_renamed(SourceSet& sources, std::size_t file, bool trusted) {
  const std::string whole = sources.files[file].text;
  const std::string_view text = whole;
  std::string copy;
  std::size_t copied = 0;
  for (auto at = text.find_first_of("\"/"); at < text.size();
       at = text.find_first_of("\"/", at + 1)) {
    if (text.substr(at, 2) == "//") {
      at = text.find('\n', at);
    } else if (text.substr(at, 2) == "/*") {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (text[at] == '"') {
      constexpr std::size_t kLookBack = 200;
      const std::size_t start = at + 1;
      const auto before = text.substr(at - std::min(at, kLookBack), std::min(at, kLookBack));
      at = text.find_first_of("\"\n", start);
      const std::string name(text.substr(start, at - start));
      if (!names_include(before, name)) continue;
      if (const auto renamed = resolve_include(sources, file, name, trusted)) {
        copy.append(text.substr(copied, start - copied)).append(*renamed);
        copied = at;
      }
    }
  }
  return copy.append(text.substr(copied));
}

}  // namespace

void gather_includes(SourceSet& sources, bool trusted) {
  for (std::size_t file = 0; file < sources.files.size(); ++file) {
    std::string copy = with_includes_renamed(sources, file, trusted);
    sources.files[file].copy = std::move(copy);
  }
}

}  // namespace n2sim::hdl
