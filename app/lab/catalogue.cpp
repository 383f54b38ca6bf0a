#include "app/lab/catalogue.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>

#include "app/built_in_files.h"
#include "assembler/diagnostic.h"
#include "assembler/files.h"

namespace n2sim::labs {
namespace {

namespace fs = std::filesystem;
using Files = std::map<Path, std::string>;

constexpr std::string_view kLabFile = "lab.toml";
constexpr std::string_view kMarker = ".n2sim-lab";  // holds the name of the lab

Files files_of(const std::string& lab) {
  Files files;
  for (const auto& [path, text] : built_in_labs()) {
    if (path.starts_with(lab + '/')) files[path.substr(lab.size() + 1)] = text;
  }
  return files;
}

bool is_taken(const Path& path) {
  std::error_code ignored;
  return exists(fs::symlink_status(path, ignored));
}

// Makes new files and folders, and takes them back unless it is told to keep them.
class Maker {
 public:
  Maker() = default;
  Maker(const Maker&) = delete;
  Maker& operator=(const Maker&) = delete;
  ~Maker() {
    std::error_code ignored;
    for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
  }

  void write(const Path& path, std::string_view text) {
    make_folder(path.parent_path());
    std::FILE* file = std::fopen(path.c_str(), "wbx");  // x: not over a file, nor through a link
    if (file == nullptr) fail(path);
    made_.push_back(path);
    const bool is_whole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) != 0 || !is_whole) fail(path);
  }

  void keep() { made_.clear(); }

 private:
  [[noreturn]] static void fail(const Path& path) {
    throw InputError(path, fmt::format("cannot write the file: {}", std::strerror(errno)));
  }

  void make_folder(const Path& folder) {
    Path path;
    for (const Path& part : folder) {
      path /= part;
      std::error_code error;
      if (create_directory(path, error)) made_.push_back(path);
      if (error) throw InputError(path, "cannot make the folder: " + error.message());
    }
  }

  std::vector<Path> made_;
};

void write_all(const Files& files, const Path& folder) {
  Maker maker;
  for (const auto& [path, text] : files) maker.write(folder / path, text);
  maker.keep();
}

}  // namespace

std::vector<std::string> names() {
  std::vector<std::string> all;
  for (const auto& [path, text] : built_in_labs()) {
    if (Path(path).filename() == kLabFile) all.push_back(Path(path).parent_path());
  }
  return all;
}

std::optional<std::string> find(std::string_view name) {
  for (const std::string& lab : names()) {
    const std::size_t dash = lab.find('-');
    if (name == lab || name == lab.substr(0, dash) || name == lab.substr(dash + 1)) return lab;
  }
  return std::nullopt;
}

Path unpack(const std::string& lab, const Path& folder) {
  write_all(files_of(lab), folder);
  return folder / kLabFile;
}

std::optional<std::string> started_in(const Path& folder) {
  std::error_code ignored;
  if (!is_regular_file(folder / kMarker, ignored)) return std::nullopt;
  const std::string text = read_file(folder / kMarker);
  return find(text.substr(0, text.find_first_of("\r\n")));
}

std::vector<Path> hand_out(const std::string& lab, const Path& folder) {
  const std::optional<std::string> started = started_in(folder);
  if (started && *started != lab) {
    throw InputError(folder, fmt::format("lab {} was started here: give another folder", *started));
  }
  Files files{{kMarker, lab + '\n'}};
  for (const auto& [path, text] : files_of(lab)) {
    if (path == kLabFile) continue;  // it has the answers
    files[*path.begin() == "starter" ? path.lexically_relative("starter") : path] = text;
  }
  std::erase_if(files, [&](const auto& file) {
    if (!is_taken(folder / file.first)) return false;
    if (started) return true;
    throw InputError(folder / file.first,
                     "this is in the way, so nothing was written: give another folder");
  });
  write_all(files, folder);

  std::vector<Path> made;
  for (const auto& [path, text] : files) {
    if (path != kMarker) made.push_back(path);
  }
  return made;
}

}  // namespace n2sim::labs
