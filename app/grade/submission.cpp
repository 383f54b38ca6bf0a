#include "app/grade/submission.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "assembler/files.h"
#include "assembler/source/text.h"

namespace n2sim::grade {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t kMostFileBytes = 4 << 20;
constexpr std::size_t kMostEntries = 10'000;
constexpr std::size_t kMostSources = 100;

Path real_path(const Path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

std::string lower_name(const Path& path) { return assembly::lower_case(path.filename().string()); }

// What editors, version control and archivers leave behind.
bool is_litter(const Path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX";
}

bool is_archive(const Path& file) {
  constexpr auto kEndings =
      std::to_array<std::string_view>({".zip", ".tar", ".gz", ".tgz", ".xz", ".7z", ".rar"});
  return std::ranges::contains(kEndings, lower_name(file.extension()));
}

void require_permission(const Path& path) {
  if (access(path.c_str(), R_OK) != 0)
    throw Ungradable(fmt::format("there is no permission to read {}", path.string()));
}

}  // namespace

bool lies_within(const Path& path, const Path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

Submission::Submission(const Lab& lab, const Path& path)
    : lab_(lab), path_(path), root_(real_path(path)), is_folder_(fs::is_directory(root_)) {
  const Path solution = real_path(lab.path.parent_path() / "solution");
  const Path plain = fs::absolute(path).lexically_normal();
  const bool names_solution =
      lies_within(plain, solution) || std::ranges::count(plain, "solution") != 0;
  if (fs::is_symlink(path) || (lies_within(root_, solution) && !names_solution)) {
    throw Ungradable(
        fmt::format("{} is a link, or lies behind one, and no link is followed", path.string()));
  }
  require_permission(path);
  withheld_ = {real_path(lab.path)};
  if (!lies_within(root_, solution)) withheld_.push_back(solution);
  if (lies_within(withheld_.front(), root_)) {
    for (const Case& test : lab.cases)
      std::ranges::transform(test.harness, std::back_inserter(withheld_), real_path);
  }
  if (is_folder_) {
    survey();
  } else {
    files_ = {path};
  }
}

void Submission::survey() {
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator entry(path_, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (++entries > kMostEntries) {
      throw InputError(path_, fmt::format("the folder holds more than {} files", kMostEntries));
    }
    const Path& path = entry->path();
    const Path real = root_ / path.lexically_relative(path_);
    if (is_litter(path) || std::ranges::count(withheld_, real) != 0) {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || !entry->is_directory()) {
      files_.push_back(path);
    }
  }
  std::ranges::sort(files_);
}

bool Submission::owns(const Path& file) const {
  const Path real = real_path(file);
  return lies_within(real, root_) &&
         std::ranges::none_of(withheld_, [&](const Path& kept) { return lies_within(real, kept); });
}

bool Submission::is_harness(const Path& file) const {
  const Path real = real_path(file);
  return std::ranges::any_of(lab_.cases, [&](const Case& test) {
    return std::ranges::count(test.harness, real, real_path) != 0;
  });
}

void Submission::check_size(const Path& file, std::uintmax_t& total) {
  total += fs::file_size(file);
  if (total > kMostFileBytes) {
    throw InputError(file, fmt::format("with this file, the submission is over the limit of {} MiB",
                                       kMostFileBytes >> 20));
  }
}

// 0 if the file cannot stand for the wanted one. Upload pages and editors change names.
int Submission::likeness(const Path& file, const Path& wanted) const {
  const std::string name = lower_name(file);
  const bool same_kind = kind_of(file) == kind_of(wanted);
  if (wanted.stem() == "*") return name.ends_with(lower_name(wanted.extension())) ? 1 : 0;
  if (file.filename() == wanted) return 5;
  if (name == lower_name(wanted)) return 4;
  if (name == lower_name(wanted) + ".txt") return 3;
  const auto is_its_name = [&](const Path& other) {
    return name == lower_name(other) || name == lower_name(other) + ".txt";
  };
  if (std::ranges::any_of(lab_.files, is_its_name)) return 0;
  const auto holds = [&](const Path& other) {
    return kind_of(other) == kind_of(file) && name.contains(lower_name(other.stem()));
  };
  // smith_sum_tail.s is for sum_tail.s, and not for sum.s.
  const auto fits_better = [&](const Path& other) {
    return holds(other) && lower_name(other.stem()) != lower_name(wanted.stem()) &&
           lower_name(other.stem()).contains(lower_name(wanted.stem()));
  };
  if (holds(wanted)) return std::ranges::any_of(lab_.files, fits_better) ? 0 : 2;
  if (!is_folder_ && lab_.files.size() == 1) return is_archive(file) ? 0 : 1;
  return same_kind && std::ranges::count(lab_.files, kind_of(wanted), kind_of) == 1 ? 1 : 0;
}

// The likeliest, and of those the nearest to the top.
std::vector<Path> Submission::find(const Path& wanted) const {
  std::vector<Path> best;
  std::pair<int, std::ptrdiff_t> best_rank;
  for (const Path& file : files_) {
    const std::pair rank(likeness(file, wanted), -std::distance(file.begin(), file.end()));
    if (rank.first == 0 || rank < best_rank) continue;
    if (rank > best_rank) best.clear();
    best_rank = rank;
    best.push_back(file);
  }
  if (wanted.stem() != "*" && best.size() > 1) {
    throw InputError(path_, fmt::format("either {} or {} could be {}: hand in only one",
                                        best[0].string(), best[1].string(), wanted.string()));
  }
  if (best.size() > kMostSources) {
    throw InputError(path_, fmt::format("there are more than {} sources", kMostSources));
  }
  return best;
}

void Submission::lacks(const Path& wanted) const {
  std::string message = fmt::format("there is no {}", wanted.string());
  if (const auto archive = std::ranges::find_if(files_, is_archive); archive != files_.end()) {
    message += fmt::format(": unpack {} first", archive->string());
    // An archive that lies beside the work must not take away the marks for that.
    const auto is_work = [&](const Path& file) {
      return std::ranges::any_of(lab_.files,
                                 [&](const Path& one) { return likeness(file, one) > 0; });
    };
    if (std::ranges::none_of(files_, is_work)) throw Ungradable(message);
  }
  throw InputError(path_, message);
}

SourceFile Submission::read(const Path& file, std::uintmax_t& total) const {
  if (!owns(file)) throw InputError(file, "this leads outside the submission, so it is not read");
  if (!fs::is_regular_file(file)) throw InputError(file, "this is not an ordinary file");
  require_permission(file);
  check_size(file, total);
  return {file, read_file(file)};
}

std::vector<Submission::File> Submission::files_for(const Case& test) const {
  std::vector<File> files;
  std::uintmax_t total = 0;
  for (const Path wanted : test.files) {
    const bool is_pattern = wanted.stem() == "*";
    const std::vector<Path> found = find(wanted);
    if (found.empty() && !is_pattern) lacks(wanted);
    for (const Path& file : found) {
      if (std::ranges::any_of(files, [&](const File& other) { return other.source.path == file; }))
        continue;
      files.push_back({is_pattern ? file.filename() : wanted, read(file, total), is_pattern});
    }
  }
  if (files.empty()) lacks(test.files.front());
  return files;
}

}  // namespace n2sim::grade
