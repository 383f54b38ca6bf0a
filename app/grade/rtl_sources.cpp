#include "app/grade/rtl_sources.h"

#include <algorithm>
#include <ranges>

#include "app/built_in_files.h"
#include "app/user_core/replacement.h"
#include "assembler/files.h"

namespace n2sim::grade {

bool replaces_nothing(const Case& test) {
  const auto is_replaced = [&](const auto& file) {
    return is_part_of(test.setup.core, file.first) &&
           std::ranges::count(test.files, Path(file.first).filename().string()) != 0;
  };
  const bool has_pattern =
      std::ranges::any_of(test.files, [](const Path& file) { return file.stem() == "*"; });
  return test.top.empty() &&
         (has_pattern || (test.rtl.empty() && std::ranges::none_of(built_in_rtl(), is_replaced)));
}

RtlSources::RtlSources(const Submission& submission, const Case& test, Path folder)
    : folder_(std::move(folder)),
      sources_{.paths = {folder_}, .include_folders = test.include, .top = test.top} {
  std::error_code ignored;  // the first write will tell
  remove_all(folder_, ignored);
  create_directory(folder_, ignored);
  const CoreKind core = test.setup.core;
  if (test.top.empty()) {
    sources_.top = core == CoreKind::f ? "pipe_core" : "step_core";
    if (core == CoreKind::e) sources_.parameters = {"Economy=1"};
    for (const auto& [path, text] : built_in_rtl()) {
      if (is_part_of(core, path))
        add(Path(path).filename(), {"rtl" / Path(path), std::string(text)});
    }
  }
  for (const Path& path : test.rtl) add(path.filename(), {path, read_file(path)});
  for (const auto& [name, file, by_pattern] : submission.files_for(test)) {
    // Such a file must not take the place of one of the lab's.
    if (!by_pattern || !originals_.contains(name)) add(name, file);
  }
}

void RtlSources::add(const Path& name, const SourceFile& file) {
  std::ofstream copy(folder_ / name, std::ios::binary);
  if (!(copy << file.text << std::flush))
    throw std::runtime_error("cannot write in " + folder_.string());
  originals_[name] = file.path;
}

std::string RtlSources::with_real_paths(std::string text) const {
  const std::string prefix = folder_ / "";
  for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
    text.erase(at, prefix.size());
    // From the end, so that a.vhdl comes before a.vhd.
    const auto file =
        std::ranges::find_if(std::views::reverse(originals_), [&](const auto& original) {
          return std::string_view(text).substr(at).starts_with(original.first);
        });
    if (file == originals_.rend()) continue;
    text.replace(at, file->first.size(), file->second);
    at += file->second.size();
  }
  return text;
}

}  // namespace n2sim::grade
