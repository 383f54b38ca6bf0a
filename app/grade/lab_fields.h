// What the parts of the lab file's reader share. Each of these throws a Mistake.
#pragma once

#include <functional>

#include "app/grade/lab.h"
#include "testbench/board/toml_fields.h"

namespace n2sim::grade {

inline constexpr std::uint64_t kMostCycles = 10'000'000'000;

using F = const TomlField&;  // for the many readers of one line

// The keys that a table may have, each with its reader.
using Keys = std::vector<std::pair<std::string_view, std::function<void(const TomlField&)>>>;

// In the order of `keys`. Notes every mistake, and every other key as unknown in `where`.
void read_keys(const toml::table& table, const Keys& keys, std::string_view where,
               Mistakes& mistakes);

const toml::table& table_of(const TomlField& field);
std::vector<TomlField> list_of(const TomlField& field);  // which may be empty
bool flag_of(const TomlField& field);
std::size_t choice_of(const TomlField& field, std::span<const std::string_view> names);
Reg register_of(const TomlField& field, std::string_view name);
// Of things that must exist.
std::vector<Path> paths_of(const TomlField& field, const Path& folder, bool are_folders = false);

Keys setting_keys(Settings& settings, const Path& folder);

// The keys that only one kind of case has. `earlier` are the cases before it.
Keys keys_of_kind(Case& test, const std::vector<Case>& earlier, const Path& folder,
                  Mistakes& mistakes);

}  // namespace n2sim::grade
