#include "app/outputs.h"

#include <algorithm>
#include <array>

#include "assembler/diagnostic.h"

namespace n2sim {

namespace fs = std::filesystem;

void Outputs::protect(const fs::path& input) { inputs_.push_back(input); }

std::ostream& Outputs::open(const fs::path& path) {
  if (path == "-") return text_;
  std::error_code ignored;
  const auto is_path = [&](const fs::path& input) { return fs::equivalent(input, path, ignored); };
  if (fs::is_regular_file(path, ignored) && std::ranges::any_of(inputs_, is_path)) {
    throw InputError(path.string(), "this is an input, so it cannot also be an output");
  }
  // `--json a.s b.s` takes the first source for the report's name.
  constexpr std::array kSourceTypes{".s", ".S", ".asm", ".inc", ".c", ".h", ".toml"};
  if (std::ranges::count(kSourceTypes, path.extension()) != 0 && fs::exists(path, ignored)) {
    throw InputError(path.string(), "this is named like a source, so no output may replace it");
  }
  const fs::path place = fs::weakly_canonical(fs::absolute(path), ignored);
  if (std::ranges::find(opened_, place) != opened_.end() &&
      !fs::is_character_file(place, ignored)) {
    throw InputError(path.string(), "two outputs would go to this one file");
  }
  opened_.push_back(place);
  return files_.emplace_back(path).stream();
}

void Outputs::commit() {
  for (; !files_.empty(); files_.pop_front()) files_.front().commit();
}

}  // namespace n2sim
