// Folders of built things, found by the whole text of what they were built from.
#pragma once

#include "testbench/hdl/descriptor.h"
#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

// While this lives, no run removes the folder.
class CacheEntry {
 public:
  using Builder = std::function<void(const fs::path& folder)>;

  // If `key` is new, `build` fills an empty folder, which becomes the entry only when complete.
  // A run that wants the same key meanwhile waits for it.
  CacheEntry(const BuildOptions& options, std::string_view kind, const std::string& key,
             const Builder& build);

  const fs::path& folder() const { return folder_; }

 private:
  bool hold(const std::string& key);

  fs::path folder_;
  std::optional<Descriptor> held_;
};

// Parts that cannot run into each other.
void add_to_key(std::string& key, std::string_view part);

}  // namespace n2sim::hdl
