#include "testbench/hdl/cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "assembler/files.h"
#include "testbench/hdl/process.h"

namespace n2sim::hdl {
namespace {

constexpr std::size_t kKeptEntries = 200;
constexpr std::size_t kKeptRuntimes = 3;  // each has a precompiled header of about 100 MiB

// Code is loaded from it, so nobody else may be able to write there.
bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0 &&
         access(folder.c_str(), W_OK) == 0;
}

fs::path cache_folder(const BuildOptions& options) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value == nullptr ? "" : value);
  };
  const fs::path chosen = options.cache.empty() ? variable("N2SIM_CACHE") : options.cache;
  std::vector<fs::path> places;
  if (!chosen.empty()) {
    places = {absolute(chosen) / "hdl"};
  } else {
    places = {variable("XDG_CACHE_HOME") / "n2sim/hdl", variable("HOME") / ".cache/n2sim/hdl",
              fs::temp_directory_path() / fmt::format("n2sim-hdl-{}", geteuid())};
  }
  for (const fs::path& place : places) {
    if (place.is_absolute() && make_private_folder(place)) return place;
  }
  throw InputError(places.back().string(),
                   "cannot keep builds here: set N2SIM_CACHE to a folder that only you can write");
}

// An entry in use, or one being built, is locked.
void remove_if_idle(const fs::path& folder) {
  const int file = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (file < 0) return;
  const Descriptor lock(file);
  if (flock(file, LOCK_EX | LOCK_NB) != 0) return;
  std::error_code ignored;
  fs::remove(folder / "key", ignored);
  remove_all(folder, ignored);
}

// Removes what killed builds left, and the entries of this kind that were used longest ago.
void prune(const fs::path& cache, std::string_view kind) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  for (const fs::directory_entry& entry : fs::directory_iterator(cache)) {
    const std::string name = entry.path().filename();
    std::error_code gone;
    const auto used = entry.last_write_time(gone);
    if (name.starts_with("partial-") && used < long_ago) remove_if_idle(entry);
    if (name.starts_with(kind)) entries.emplace_back(used, entry);
  }
  std::ranges::sort(entries, std::greater());
  const std::size_t kept = kind == "runtime" ? kKeptRuntimes : kKeptEntries;
  for (std::size_t i = kept; i < entries.size(); ++i) remove_if_idle(entries[i].second);
}

void wait_for_lock(const Descriptor& file, const BuildOptions& options) {
  for (bool said = false; flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
    if (!std::exchange(said, true)) show_progress(options, "waiting for another run's build");
    pause_build(options);
  }
}

}  // namespace

CacheEntry::CacheEntry(const BuildOptions& options, std::string_view kind, const std::string& key,
                       const Builder& build) {
  const fs::path cache = cache_folder(options);
  const std::size_t hash = std::hash<std::string>()(key);
  folder_ = cache / fmt::format("{}-{:016x}", kind, hash);
  if (hold(key)) return;

  // Keys share a few lock files, as removing one would be a race.
  const fs::path lock_name = cache / fmt::format("lock-{}-{:02x}", kind, hash % 256);
  const Descriptor turn(open(lock_name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  wait_for_lock(turn, options);
  if (hold(key)) return;

  prune(cache, kind);
  std::string partial = cache / "partial-XXXXXX";
  if (mkdtemp(partial.data()) == nullptr) throw InputError(partial, "cannot make this folder");
  held_.emplace(open(partial.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(held_->get(), LOCK_SH);
  try {
    build(partial);
    write_text(fs::path(partial) / "key", key);
    remove_if_idle(folder_);  // damaged, or another key with the same hash
    std::error_code in_use;
    fs::rename(partial, folder_, in_use);
    if (in_use) folder_ = partial;
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(partial, ignored);
    throw;
  }
}

bool CacheEntry::hold(const std::string& key) {
  const int file = open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (file < 0) return false;
  held_.emplace(file);
  flock(file, LOCK_SH);
  if (exists(folder_ / "key") && read_file(folder_ / "key") == key) {
    futimens(file, nullptr);
    return true;
  }
  held_.reset();
  return false;
}

void add_to_key(std::string& key, std::string_view part) {
  key += fmt::format("{}\n{}\n", part.size(), part);
}

}  // namespace n2sim::hdl
