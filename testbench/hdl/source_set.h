// The text of all the sources, read once. The tools see only copies under names of our own, so an
// edit in mid-build, an encoding or an odd path cannot upset them.
#pragma once

#include "testbench/hdl/design.h"

namespace n2sim::hdl {

namespace fs = std::filesystem;

struct SourceFile {
  fs::path path;  // as the user would write it
  fs::path real;  // absolute, with links followed
  std::string text;
  std::string copy;      // what the tools get
  bool compiled = true;  // and not only included
  bool named = true;     // and not only found in a folder
};

struct Place {
  std::size_t file = 0;
  unsigned line = 0;
  unsigned column = 0;

  void advance(std::string_view passed) {
    for (const char c : passed) {
      line += c == '\n' ? 1 : 0;
      column = c == '\n' ? 1 : column + 1;
    }
  }
};

struct SourceSet {
  explicit SourceSet(const Sources& sources);

  Language language = Language::verilog;
  std::vector<SourceFile> files;
  std::vector<fs::path> lists;
  std::vector<fs::path> search;    // where includes and data files are looked for
  std::vector<fs::path> readable;  // the real folders in which the design may read any file
  std::vector<std::string> defines;
  std::vector<std::string> parameters;
  std::string top;

  // The index of the file, which is read if it is new.
  std::size_t add(const fs::path& path, bool compiled, bool named);
  bool may_read(const fs::path& path) const;
  std::vector<fs::path> all_paths() const;

  std::string copy_name(std::size_t file) const;
  std::optional<std::size_t> file_of(std::string_view copy_name) const;
  void write_copies(const fs::path& folder) const;
  // A tool's words, with the user's names for the files.
  std::string with_real_names(std::string_view text) const;
  Diagnostic diagnostic(Place place, std::string_view message) const;
  [[noreturn]] void refuse(Place place, std::string_view what) const;

 private:
  void add_path(const fs::path& path);
  void add_folder(const fs::path& folder);
  void add_list(const fs::path& list, unsigned depth);
  void add_listed(const fs::path& path);
  void settle_language();

  std::size_t bytes_ = 0;
};

bool is_verilog_name(const fs::path& path);
bool is_inside(const fs::path& real, const fs::path& real_folder);
void write_text(const fs::path& path, std::string_view text);

}  // namespace n2sim::hdl
