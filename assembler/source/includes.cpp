#include "assembler/source/includes.h"

#include <fmt/core.h>

#include <vector>

#include "assembler/files.h"
#include "assembler/source/built_in_headers.h"
#include "assembler/source/guest.h"
#include "assembler/source/reporter.h"
#include "assembler/source/text.h"

namespace n2sim::assembly {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail_missing(const std::string& name, Place from, const Guest* guest) {
  if (guest != nullptr) {
    throw StatementError(
        from, fmt::format("cannot find {}: {}", quote(name), guest->missing_file_advice));
  }
  throw StatementError(from, fmt::format("cannot find {}: put it beside this file, or name its "
                                         "folder with -I",
                                         quote(name)));
}

// Files written on Windows often name a header in another case.
std::optional<fs::path> match_any_case(const fs::path& path) {
  const std::string wanted = lower_case(path.filename().string());
  std::optional<fs::path> found;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("." / path.parent_path(), ignored)) {
    const fs::path name = entry.path().filename();
    if (lower_case(name.string()) != wanted || !entry.is_regular_file(ignored)) continue;
    if (found) return std::nullopt;
    found = path.parent_path() / name;
  }
  return found;
}

template <class Read>
auto blaming(Place from, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    const Diagnostic& cause = error.diagnostics().front();
    throw StatementError(from, fmt::format("{}: {}", cause.file, cause.message));
  }
}

}  // namespace

const std::optional<fs::path>& Includes::search(const std::string& name, Place from) {
  const auto [entry, is_new] = searched_.try_emplace({from.file, name});
  if (!is_new) return entry->second;
  std::vector<fs::path> folders{fs::path(sources_[from.file].source.path).parent_path()};
  folders.insert(folders.end(), options_.include_folders.begin(), options_.include_folders.end());
  folders.emplace_back();  // the working folder, where GNU as looks
  const auto allowed = [&](const fs::path& file) {
    return options_.guest == nullptr || blaming(from, [&] {
             return options_.guest->may_read(sources_[from.file].source.path, file);
           });
  };
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored) && allowed(folder / name)) {
      return entry->second = folder / name;
    }
  }
  for (const fs::path& folder : folders) {
    const auto found = match_any_case(folder / name);
    if (found && allowed(*found)) return entry->second = found;
  }
  return entry->second;
}

Includes::Found Includes::source(const std::string& name, Place from) {
  const std::optional<fs::path>& found = search(name, from);
  const std::string base_name = lower_case(fs::path(name).filename().string());
  const std::string path = found ? found->string() : "<built-in>/" + base_name;
  if (const auto known = sources_by_path_.find(path); known != sources_by_path_.end()) {
    return {known->second, true};
  }
  std::optional<std::string> text;
  if (!found) text = built_in_header(base_name, options_.device_base);
  if (!found && !text) fail_missing(name, from, options_.guest);
  const std::uint32_t file =
      blaming(from, [&] { return sources_.add({path, found ? read_file(path) : *text}, !found); });
  sources_by_path_.emplace(path, file);
  return {file, false};
}

std::string_view Includes::binary(const std::string& name, Place from) {
  const std::optional<fs::path>& found = search(name, from);
  if (!found) fail_missing(name, from, options_.guest);
  auto known = binaries_by_path_.find(*found);
  if (known == binaries_by_path_.end()) {
    known =
        binaries_by_path_.emplace(*found, blaming(from, [&] { return read_file(*found); })).first;
  }
  return known->second;
}

}  // namespace n2sim::assembly
