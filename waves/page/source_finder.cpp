#include "waves/page/source_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "assembler/files.h"
#include "waves/plain_text.h"

namespace n2sim::page {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxSourceBytes = 4 << 20;

// An ELF file may name any file at all, and a page is passed round.
bool is_source(const fs::path& path) {
  constexpr std::array kTypes{".c", ".h", ".cc", ".cpp", ".hpp", ".s", ".S", ".asm", ".inc"};
  std::error_code error;
  return std::ranges::count(kTypes, fs::canonical(path, error).extension()) != 0 &&
         fs::is_regular_file(path, error) && fs::file_size(path, error) <= kMaxSourceBytes;
}

// Where it was compiled; then, as a project may have moved, ever shorter ends of that path from
// the ELF file's folder.
std::vector<fs::path> places_of(std::string name, const fs::path& folder) {
  constexpr std::size_t kLongestPath = 4096;
  if (name.size() > kLongestPath) return {};
  std::ranges::replace(name, '\\', '/');
  std::vector<fs::path> places{folder / name, name};
  for (auto slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
    places.push_back(folder / name.substr(slash + 1));
  }
  return places;
}

std::size_t count_lines(std::string_view text) {
  return std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1);
}

}  // namespace

SourceFinder::SourceFinder(const Program& program, fs::path loaded)
    : program_(program), loaded_(std::move(loaded)), last_lines_(program.files.size()) {
  for (const LineSpan& span : program.lines) {
    last_lines_.at(span.file) = std::max(last_lines_.at(span.file), span.line);
  }
}

const std::string& SourceFinder::text(unsigned file) {
  if (const std::string& held = program_.files.at(file).text; !held.empty()) return held;
  const auto [entry, added] = searched_.try_emplace(file);
  if (added) entry->second = search(file);
  return entry->second;
}

std::string SourceFinder::search(unsigned file) {
  for (const fs::path& path : places_of(program_.files.at(file).path, loaded_.parent_path())) {
    if (!is_source(path) || !std::ifstream(path)) continue;
    std::string text = read_file(path);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    // One that is too short is some other file of that name. A NUL means UTF-16, or no text.
    const bool fits = count_lines(text) >= last_lines_.at(file);
    if (text.empty() || !fits || text.contains('\0')) continue;
    std::error_code ignored;
    const bool newer = fs::last_write_time(path, ignored) > fs::last_write_time(loaded_, ignored);
    notes_ += fmt::format("the page holds the text of {}{}\n", printable(path.string()),
                          newer ? ", which is newer than the program: its lines may be off" : "");
    return text;
  }
  return {};
}

}  // namespace n2sim::page
