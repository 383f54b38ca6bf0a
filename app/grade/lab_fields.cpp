#include "app/grade/lab_fields.h"

#include "app/grade/submission.h"
#include "assembler/source/register_names.h"
#include "assembler/source/text.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::grade {
namespace {

std::string cure_for_unknown(std::string_view key, const Keys& keys) {
  std::vector<std::string_view> names;
  for (const auto& [name, read] : keys) {
    if (assembly::nearly_equal(key, name)) return fmt::format("did you mean '{}'?", name);
    names.push_back(name);
  }
  return fmt::format("it takes {}", fmt::join(names, ", "));
}

std::vector<std::string> file_names(const TomlField& field) {
  std::vector<std::string> names;
  for (const TomlField& item : field.items()) {
    const Path name = item.text();
    if (name.has_parent_path()) item.refuse("give the file's name alone, with no folder");
    if (kind_of(name) == FileKind::other) {
      item.refuse(
          "a file to hand in ends in .s, .asm, .elf, .txt, .sv, .v, .svh, .vh, .vhd or .vhdl");
    }
    if (item.text().contains('*') && (name.stem() != "*" || kind_of(name) == FileKind::answers)) {
      item.refuse("a * stands for all the sources of one type, as in \"*.s\"");
    }
    if (std::ranges::count(names, item.text()) != 0) item.refuse("this file is named twice");
    names.push_back(item.text());
  }
  return names;
}

std::vector<Path> shared_folders(const TomlField& field, const Path& folder) {
  std::vector<Path> folders = paths_of(field, folder, true);
  for (const Path& shared : folders) {
    if (lies_within(canonical("." / folder), canonical(shared)) ||
        lies_within(canonical(shared), weakly_canonical(absolute(folder / "solution")))) {
      field.refuse("students could then read the lab file or the solution: name a folder apart");
    }
  }
  return folders;
}

const Board* board_of(const TomlField& field) {
  std::vector<std::string_view> names;
  for (const Board& board : boards()) names.push_back(board.name);
  return &boards()[choice_of(field, names)];
}

WaitStates wait_states_of(const TomlField& field) {
  if (field.value.value<std::string_view>() == "random") return {.random = true};
  if (field.value.is_string()) field.refuse("'wait_states' takes a number or \"random\"");
  return {.fixed = static_cast<unsigned>(field.number(1'000'000))};
}

calls::RegisterSet result_registers_of(const TomlField& field) {
  calls::RegisterSet set = 0;
  for (const TomlField& item : list_of(field)) {
    const Reg reg = register_of(item, item.text());
    if (reg == Reg::sp || reg == Reg::ra) item.refuse("this register cannot hold a result");
    set |= calls::only(number(reg));
  }
  return set;
}

Checks checks_without(const TomlField& field) {
  Checks checks;
  for (const TomlField& item : list_of(field)) {
    const auto kind = static_cast<FindingKind>(choice_of(item, kFindingKindNames));
    if (kind == FindingKind::unmapped_access) item.refuse("a run cannot go on after this finding");
    checks.turn_off(kind);
  }
  return checks;
}

std::vector<std::string> instructions_of(const TomlField& field) {
  std::vector<std::string> names;
  for (const TomlField& item : list_of(field)) {
    if (!instruction_named(item.text())) item.refuse("no instruction has this name");
    names.push_back(item.text());
  }
  return names;
}

}  // namespace

void read_keys(const toml::table& table, const Keys& keys, std::string_view where,
               Mistakes& mistakes) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(keys, key.str(), &Keys::value_type::first) != 0) continue;
    mistakes.add({key.source().begin, fmt::format("unknown key '{}' in {}: {}", key.str(), where,
                                                  cure_for_unknown(key.str(), keys))});
  }
  for (const auto& key : keys) {
    if (const auto field = field_of(table, key.first))
      mistakes.attempt([&] { key.second(*field); });
  }
}

const toml::table& table_of(const TomlField& field) {
  if (!field.value.is_table() || field.value.as_table()->empty()) {
    field.refuse(fmt::format("'{}' takes a table, as in {{ name = value }}", field.name));
  }
  return *field.value.as_table();
}

std::vector<TomlField> list_of(const TomlField& field) {
  if (field.value.is_array() && field.value.as_array()->empty()) return {};
  return field.items();
}

bool flag_of(const TomlField& field) {
  if (!field.value.is_boolean()) field.refuse(fmt::format("'{}' is true or false", field.name));
  return field.value.as_boolean()->get();
}

std::size_t choice_of(const TomlField& field, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, field.text());
  if (found == names.end()) {
    field.refuse(fmt::format("'{}' is not one of {}", field.text(), fmt::join(names, ", ")));
  }
  return found - names.begin();
}

Reg register_of(const TomlField& field, std::string_view name) {
  std::optional<Word> reg = assembly::general_register(name);
  if (!reg) reg = assembly::epfl_register(name);
  if (!reg) field.refuse(fmt::format("'{}' is not a register", name));
  return static_cast<Reg>(*reg);
}

std::vector<Path> paths_of(const TomlField& field, const Path& folder, bool are_folders) {
  std::vector<Path> paths;
  for (const TomlField& item : list_of(field)) {
    const Path path = folder / item.text();
    std::error_code ignored;
    if (are_folders ? !is_directory(path, ignored) : !is_regular_file(path, ignored)) {
      item.refuse(fmt::format("there is no {} {}", are_folders ? "folder" : "file", path.string()));
    }
    paths.push_back(path);
  }
  return paths;
}

Keys setting_keys(Settings& settings, const Path& folder) {
  static constexpr auto kCores = std::to_array<std::string_view>({"step", "e", "f"});
  static constexpr auto kConventions = std::to_array<std::string_view>({"abi", "save-all", "none"});
  constexpr std::uint64_t kAny = std::numeric_limits<std::int64_t>::max();
  Setup& setup = settings.setup;
  return {
      {"files", [&](F f) { settings.files = file_names(f); }},
      {"harness", [&](F f) { settings.harness = paths_of(f, folder); }},
      {"include", [&](F f) { settings.include = shared_folders(f, folder); }},
      {"core", [&](F f) { setup.core = static_cast<CoreKind>(choice_of(f, kCores)); }},
      {"board", [&](F f) { setup.board = board_of(f); }},
      {"wait_states", [&](F f) { setup.wait_states = wait_states_of(f); }},
      {"seed", [&](F f) { setup.seed = f.number(kAny); }},
      {"shadow_stack", [&](F f) { setup.shadow_stack = flag_of(f); }},
      {"return_predictor", [&](F f) { setup.return_predictor = flag_of(f); }},
      {"convention",
       [&](F f) { setup.convention = static_cast<Convention>(choice_of(f, kConventions)); }},
      {"result_registers", [&](F f) { setup.result_registers = result_registers_of(f); }},
      {"stack_size", [&](F f) { setup.stack_size = f.number(~Word{0}); }},
      {"no_check", [&](F f) { setup.wanted_checks = checks_without(f); }},
      {"rtl", [&](F f) { settings.rtl = paths_of(f, folder); }},
      {"top", [&](F f) { settings.top = f.text(); }},
      {"ports",
       [&](F f) {
         settings.ports = f.text().ends_with(".toml") ? paths_of(f, folder)[0].string() : f.text();
       }},
      {"instructions", [&](F f) { settings.instructions = instructions_of(f); }},
  };
}

}  // namespace n2sim::grade
