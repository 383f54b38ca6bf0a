#include "app/user_core/replacement.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/built_in_files.h"
#include "assembler/diagnostic.h"
#include "assembler/files.h"
#include "testbench/hdl/cache.h"

namespace n2sim {
namespace replacement {
namespace {

using Path = std::filesystem::path;

std::vector<Path> files_of(const Path& given) {
  std::error_code ignored;
  if (!exists(given, ignored)) throw InputError(given, "there is no such file or folder");
  if (!is_directory(given)) return {given};
  std::vector<Path> files;
  for (const Path& file : std::filesystem::directory_iterator(given)) {
    const bool is_hidden = file.filename().string().starts_with('.');
    if (!is_hidden && (file.extension() == ".sv" || file.extension() == ".v"))
      files.push_back(file.lexically_normal());
  }
  if (files.empty()) throw InputError(given, "this folder holds no .sv file for --replace");
  std::ranges::sort(files);
  return files;
}

std::string_view original_of(const Path& file, CoreKind core) {
  for (const auto& [path, text] : built_in_rtl()) {
    if (Path(path).filename() != file.filename()) continue;
    if (is_part_of(core, path)) return path;
    throw InputError(file, fmt::format("this is no part of core {}: give --core {}", name(core),
                                       core == CoreKind::f ? "step" : "f"));
  }
  throw InputError(file,
                   "no file of n2sim's RTL has this name, so --replace cannot use it: rename it, "
                   "or move it away");
}

Path unpacked_rtl() {
  std::string key;
  for (const auto& [path, text] : built_in_rtl()) {
    hdl::add_to_key(key, path);
    hdl::add_to_key(key, text);
  }
  const auto unpack = [](const Path& folder) {
    for (const auto& [path, text] : built_in_rtl()) {
      OutputFile copy(folder / Path(path).filename());
      copy.stream() << text;
      copy.commit();
    }
  };
  return hdl::CacheEntry({}, "rtl", key, unpack).folder();
}

}  // namespace
}  // namespace replacement

bool is_part_of(CoreKind core, std::string_view path) {
  return path.starts_with("common/") ||
         path.starts_with(core == CoreKind::f ? "pipeline/" : "step/");
}

void add_replaced_core(hdl::Sources& sources, CoreKind core,
                       const std::vector<std::filesystem::path>& replacements) {
  using namespace replacement;
  std::map<std::string_view, Path> theirs;
  for (const Path& given : replacements) {
    for (const Path& file : files_of(given)) {
      const auto [entry, is_new] = theirs.emplace(original_of(file, core), file);
      if (!is_new) throw InputError(file, entry->second.string() + " replaces the same file");
    }
  }
  const Path ours = unpacked_rtl();
  for (const auto& [path, text] : built_in_rtl()) {
    if (!is_part_of(core, path)) continue;
    sources.paths.push_back(theirs.contains(path) ? theirs[path] : ours / Path(path).filename());
  }
  if (sources.top.empty()) sources.top = core == CoreKind::f ? "pipe_core" : "step_core";
}

}  // namespace n2sim
