#include "testbench/hdl/source_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "assembler/files.h"
#include "testbench/hdl/file_list.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

constexpr std::size_t kMaxFiles = 2000;
constexpr std::size_t kMaxBytes = std::size_t{32} << 20;
constexpr std::size_t kMaxFolderEntries = 100'000;
constexpr unsigned kMaxListDepth = 16;
constexpr std::string_view kCopyPrefix = "n2src";

bool has_extension(const fs::path& path, std::string_view extensions) {
  return is_among(lower(path.extension().string()), extensions);
}
bool is_vhdl_name(const fs::path& path) { return has_extension(path, ".vhd .vhdl"); }
bool is_header_name(const fs::path& path) { return has_extension(path, ".vh .svh"); }

fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path.empty() ? "." : path, error);
  if (error) throw InputError(path.string(), "cannot read: " + error.message());
  return real;
}

void add_once(std::vector<fs::path>& paths, const fs::path& path) {
  if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
}

// Hidden files, and what Quartus and Verilator leave behind.
bool is_clutter(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  return name.starts_with('.') || name.ends_with("_bb.v") || name.ends_with("_inst.v") ||
         name.ends_with("_inst.vhd") ||
         is_among(name, "db incremental_db output_files simulation obj_dir __MACOSX");
}

[[noreturn]] void refuse_link(const fs::path& path) {
  throw InputError(path.string(), "this is a link to a file outside the given folders");
}

void require_setting(const std::string& setting, bool needs_value) {
  const std::string name = setting.substr(0, setting.find('='));
  if (name.empty() || !std::ranges::all_of(name, is_word_part) ||
      (needs_value && name.size() + 1 >= setting.size())) {
    throw InputError("", fmt::format("'{}' is not of the form NAME=VALUE", printable(setting)));
  }
}

}  // namespace

bool is_verilog_name(const fs::path& path) { return has_extension(path, ".v .sv .vh .svh"); }

bool is_inside(const fs::path& real, const fs::path& real_folder) {
  return std::ranges::mismatch(real_folder, real).in1 == real_folder.end();
}

void write_text(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.stream() << text;
  file.commit();
}

SourceSet::SourceSet(const Sources& sources) {
  for (const fs::path& folder : sources.include_folders) {
    add_once(readable, real_path(folder));
    add_once(search, folder);
  }
  for (const fs::path& path : sources.paths) add_path(path);
  for (const fs::path& list : sources.lists) add_list(list, 0);
  // What the command line says comes last, and so wins over a list.
  defines.insert(defines.end(), sources.defines.begin(), sources.defines.end());
  parameters.insert(parameters.end(), sources.parameters.begin(), sources.parameters.end());
  if (!sources.top.empty()) top = sources.top;
  for (const std::string& define : defines) require_setting(define, false);
  for (const std::string& parameter : parameters) require_setting(parameter, true);
  for (const SourceFile& file : files) add_once(search, file.path.parent_path());
  settle_language();
}

void SourceSet::add_path(const fs::path& path) {
  const fs::path real = real_path(path);
  if (has_extension(path, ".f") && !is_directory(real)) return add_list(path, 0);
  if (is_directory(real)) {
    add_once(readable, real);
    add_once(search, path);
    return add_folder(path);
  }
  if (!is_verilog_name(path) && !is_vhdl_name(path)) {
    throw InputError(path.string(), "not a source: expected .v, .sv, .vhd, .vhdl, .f or a folder");
  }
  add_once(readable, real_path(path.parent_path()));
  if (!may_read(real) && !is_verilog_name(real) && !is_vhdl_name(real)) refuse_link(path);
  add(path, true, true);
}

void SourceSet::add_folder(const fs::path& folder) {
  std::vector<fs::path> found;
  std::size_t seen = 0;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (; entry != end(entry); ++entry) {
    if (++seen > kMaxFolderEntries) {
      throw InputError(folder.string(), fmt::format("more than {} files", kMaxFolderEntries));
    }
    if (is_clutter(*entry)) {
      entry.disable_recursion_pending();
    } else if (is_verilog_name(*entry) || is_vhdl_name(*entry)) {
      found.push_back(entry->path().lexically_normal());
    }
  }
  if (found.empty()) throw InputError(folder.string(), "no Verilog or VHDL in this folder");
  std::ranges::sort(found);
  for (const fs::path& path : found) {
    const fs::path real = real_path(path);
    if (is_directory(real)) continue;
    if (!may_read(real) && !is_inside(real, real_path(folder))) refuse_link(path);
    add(path, true, false);
  }
}

// A list may come with the sources, so it opens no folder but its own to them. From others they
// get only files that are named like sources.
void SourceSet::add_list(const fs::path& list, unsigned depth) {
  if (depth > kMaxListDepth) throw InputError(list.string(), "lists name each other without end");
  if (depth == 0) add_once(readable, real_path(list.parent_path()));
  if (!may_read(list) && !has_extension(real_path(list), ".f")) {
    throw InputError(list.string(), "a list outside the given folders must be named .f");
  }
  if (!is_regular_file(real_path(list))) throw InputError(list.string(), "not a plain file");
  if (lists.size() > kMaxFiles) throw InputError(list.string(), "too many lists");
  lists.push_back(list);
  for (const ListEntry& entry : read_file_list(list)) {
    switch (entry.kind) {
      case ListEntry::Kind::define: defines.push_back(entry.value); break;
      case ListEntry::Kind::parameter: parameters.push_back(entry.value); break;
      case ListEntry::Kind::top: top = entry.value; break;
      case ListEntry::Kind::list: add_list(entry.value, depth + 1); break;
      case ListEntry::Kind::include_folder: add_once(search, entry.value); break;
      case ListEntry::Kind::source: add_listed(entry.value); break;
    }
  }
}

void SourceSet::add_listed(const fs::path& path) {
  const fs::path real = real_path(path);
  if (is_directory(real)) return add_folder(path);
  if (!is_verilog_name(real) && !is_vhdl_name(real)) {
    throw InputError(path.string(), "a list names this, but it is neither Verilog nor VHDL");
  }
  add(path, true, true);
}

void SourceSet::settle_language() {
  const auto is_vhdl = [](const SourceFile& file) { return is_vhdl_name(file.path); };
  const auto vhdl = std::ranges::find_if(files, is_vhdl);
  const auto verilog = std::ranges::find_if_not(files, is_vhdl);
  if (files.empty()) throw InputError("", "no Verilog or VHDL files were given");
  if (vhdl != files.end() && verilog != files.end()) {
    throw InputError(vhdl->path.string(),
                     fmt::format("this is VHDL and {} is Verilog: a core must be in one language",
                                 verilog->path.string()));
  }
  if (vhdl != files.end()) language = Language::vhdl;
  // Macros have to be defined before they are used.
  std::ranges::stable_partition(files, [](const SourceFile& file) {
    return !file.named && (is_header_name(file.path) ||
                           (file.text.contains("`define") && !file.text.contains("endmodule")));
  });
  for (SourceFile& file : files) file.compiled = file.named || !is_header_name(file.path);
}

std::size_t SourceSet::add(const fs::path& path, bool compiled, bool named) {
  const fs::path real = real_path(path);
  const auto known = std::ranges::find(files, real, &SourceFile::real);
  if (known != files.end()) return known - files.begin();
  if (!is_regular_file(real)) throw InputError(path.string(), "not a plain file");
  bytes_ += file_size(real);
  if (bytes_ > kMaxBytes || files.size() == kMaxFiles) {
    throw InputError(path.string(), fmt::format("the sources pass the limit of {} files or {} MiB",
                                                kMaxFiles, kMaxBytes >> 20));
  }
  const std::string text = decode(read_file(path));
  if (text.contains('\0')) throw InputError(path.string(), "not a text file");
  files.push_back({path, real, text, text, compiled, named});
  return files.size() - 1;
}

bool SourceSet::may_read(const fs::path& path) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return !error && std::ranges::any_of(
                       readable, [&](const fs::path& folder) { return is_inside(real, folder); });
}

std::vector<fs::path> SourceSet::all_paths() const {
  std::vector<fs::path> paths = lists;
  for (const SourceFile& file : files) paths.push_back(file.path);
  return paths;
}

std::string SourceSet::copy_name(std::size_t file) const {
  return fmt::format("{}{}.{}", kCopyPrefix, file, language == Language::vhdl ? "vhd" : "sv");
}

std::optional<std::size_t> SourceSet::file_of(std::string_view name) const {
  if (!name.starts_with(kCopyPrefix)) return std::nullopt;
  std::size_t file = files.size();
  std::from_chars(name.data() + kCopyPrefix.size(), name.data() + name.size(), file);
  if (file >= files.size() || !name.starts_with(copy_name(file))) return std::nullopt;
  return file;
}

void SourceSet::write_copies(const fs::path& folder) const {
  for (std::size_t i = 0; i < files.size(); ++i) write_text(folder / copy_name(i), files[i].copy);
}

std::string SourceSet::with_real_names(std::string_view text) const {
  std::string result;
  while (!text.empty()) {
    const auto file = file_of(text);
    result += file ? files[*file].path.string() : std::string(1, text.front());
    text.remove_prefix(file ? copy_name(*file).size() : 1);
  }
  return printable(result);
}

Diagnostic SourceSet::diagnostic(Place place, std::string_view message) const {
  constexpr std::size_t kMaxShown = 300;
  const SourceFile& file = files.at(place.file);
  const auto lines = split(file.text, '\n');
  const bool exists = place.line != 0 && place.line <= lines.size();
  const std::string_view line = exists ? lines[place.line - 1].substr(0, kMaxShown) : "";
  return {.file = printable(file.path.string()),
          .line = place.line,
          .column = place.column <= line.size() + 1 ? place.column : 0,
          .message = with_real_names(message),
          .source_line = printable(line)};
}

void SourceSet::refuse(Place place, std::string_view what) const {
  throw InputError({diagnostic(place, fmt::format("{}, so it is refused", what)),
                    {.severity = Severity::note,
                     .message = "if the sources are your own, --trust-rtl allows it"}});
}

}  // namespace n2sim::hdl
