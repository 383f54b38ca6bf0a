#include <cmath>

#include "app/grade/lab_fields.h"
#include "app/grade/link.h"
#include "assembler/files.h"
#include "testbench/bench/nios2_calls.h"
#include "testbench/board/toml_text.h"

namespace n2sim::grade {
namespace {

constexpr std::int64_t kLabVersion = 1;
constexpr std::size_t kMostCases = 1000;

Points points_of(const TomlField& field) {
  const double hundredths = field.value.is_number() ? field.value.value_or(-1.0) * kOnePoint : -1;
  const bool in_range = hundredths >= 0 && hundredths <= 1e8;
  if (!in_range || std::abs(hundredths - std::round(hundredths)) > 1e-6) {
    field.refuse("'points' takes a number from 0 to a million, with at most two decimal places");
  }
  return std::llround(hundredths);
}

std::pair<Case::Kind, std::string_view> kind_of_case(const toml::table& table) {
  if (table.contains("question")) return {Case::Kind::question, "a question"};
  if (table.contains("cosim")) return {Case::Kind::cosim, "a cosim case"};
  if (table.contains("fuzz")) return {Case::Kind::fuzz, "a fuzz case"};
  return {Case::Kind::program, "a case"};
}

// No subroutine could both leave a result there and keep to the convention.
std::optional<Reg> result_in_kept_register(const Case& test) {
  if (test.call.empty() || !test.expect.findings.empty()) return std::nullopt;
  Setup setup = test.setup;
  setup.program = std::make_shared<const Program>();
  const calls::Rules rules = make_call_monitor(setup, {}).rules();
  if (!rules.checks.has(FindingKind::register_not_restored)) return std::nullopt;
  for (const auto& [reg, value] : test.expect.registers) {
    const auto given = test.registers.find(reg);
    const bool stays = given != test.registers.end() && given->second == value;
    if (!stays && calls::holds(rules.kept_by_calls, number(reg))) return reg;
  }
  return std::nullopt;
}

bool is_judged_by_harness(const Case& test) {
  return !test.harness.empty() && (!test.call.empty() || harness_starts(test));
}

// What is wrong with a case as a whole, if anything.
std::string flaw_of(const Case& test, const toml::table& table) {
  const auto has = [&](auto... keys) { return (table.contains(keys) || ...); };
  if (!has("name")) return "this case needs a 'name'";
  if (test.files.empty()) {
    static constexpr auto kTypes = std::to_array({"", ".s", ".txt", ".sv"});
    return fmt::format("'files' names nothing for this case to use, such as a {} file",
                       kTypes.at(static_cast<std::size_t>(test.file_kind())));
  }
  if (test.setup.return_predictor && test.setup.core != CoreKind::f) {
    return "'return_predictor' needs core = \"f\": the other cores do not fetch ahead";
  }
  if (test.kind == Case::Kind::question) {
    if (test.files.size() > 1) return "a question takes its answer from one file: set 'files'";
    return has("answer") ? "" : "this question needs an 'answer'";
  }
  if (test.kind != Case::Kind::program) return {};
  if (std::ranges::any_of(test.files,
                          [](const Path& file) { return file.extension() == ".elf"; }) &&
      test.files.size() + test.harness.size() > 1) {
    return "an ELF file cannot be linked with other 'files' or a 'harness'";
  }
  if (!has("expect") && (has("recursion") || !has("call", "min")) && !is_judged_by_harness(test)) {
    return "this case needs an 'expect': a program that does nothing would pass it";
  }
  if (const auto reg = result_in_kept_register(test)) {
    return fmt::format("the convention has {} keep {}: name it in 'result_registers'", test.call,
                       name(*reg));
  }
  for (const auto& [measure, least] : test.min) {
    if (test.max.contains(measure) && test.max.at(measure) < least) return "'min' is above 'max'";
  }
  return {};
}

Case read_case(const TomlField& field, const Settings& settings, const Lab& lab,
               Mistakes& mistakes) {
  const toml::table& table = table_of(field);
  const auto [kind, where] = kind_of_case(table);
  const Path folder = lab.path.parent_path();
  Case test{settings};
  test.kind = kind;
  Keys keys{
      {"name",
       [&](const TomlField& f) {
         test.name = f.text();
         if (std::ranges::count(lab.cases, test.name, &Case::name) != 0)
           f.refuse("another case has this name");
       }},
      {"points", [&](const TomlField& f) { test.points = points_of(f); }},
      {"hidden", [&](const TomlField& f) { test.hidden = flag_of(f); }},
      {"hint", [&](const TomlField& f) { test.hint = f.text(); }},
  };
  std::ranges::move(setting_keys(test, folder), std::back_inserter(keys));
  std::ranges::move(keys_of_kind(test, lab.cases, folder, mistakes), std::back_inserter(keys));
  read_keys(table, keys, where, mistakes);

  std::erase_if(test.files, [&](const Path& file) { return kind_of(file) != test.file_kind(); });
  // After another mistake, this would mostly be its echo.
  if (const std::string flaw = flaw_of(test, table); !flaw.empty() && !mistakes.any()) {
    mistakes.add({table.source().begin, flaw});
  }
  return test;
}

void read_cases(const TomlField& field, const Settings& settings, Lab& lab, Mistakes& mistakes) {
  if (!field.value.is_array()) field.refuse("cases are a list: write [[case]], with two brackets");
  for (const TomlField& item : field.items()) {
    if (lab.cases.size() == kMostCases)
      item.refuse(fmt::format("a lab may have {} cases", kMostCases));
    mistakes.attempt([&] { lab.cases.push_back(read_case(item, settings, lab, mistakes)); });
  }
  for (const Case& test : lab.cases) {
    for (const std::string& file : test.files) {
      if (std::ranges::count(lab.files, file) == 0) lab.files.push_back(file);
    }
  }
  if (lab.total() == 0 && !mistakes.any()) field.refuse("no case has any points");
}

void read_root(const toml::table& root, Lab& lab, Mistakes& mistakes) {
  const auto version = field_of(root, "version");
  if (!version) {
    throw Mistake{{1, 1}, fmt::format("a lab file must begin with 'version = {}'", kLabVersion)};
  }
  if (version->value.value_exact<std::int64_t>() != kLabVersion) {
    version->refuse(fmt::format("this n2sim reads lab files of version {} only", kLabVersion));
  }
  Settings settings;
  const Path folder = lab.path.parent_path();
  Keys keys{{"version", [](const TomlField& /*read above*/) {}},
            {"title", [&](const TomlField& f) { lab.title = f.text(); }},
            {"summary", [&](const TomlField& f) { lab.summary = f.text(); }}};
  std::ranges::move(setting_keys(settings, folder), std::back_inserter(keys));
  keys.emplace_back("case", [&](const TomlField& f) { read_cases(f, settings, lab, mistakes); });
  read_keys(root, keys, "the top of a lab file", mistakes);
  if (!root.contains("title")) mistakes.add({{1, 1}, "a lab file needs a 'title' above its cases"});
  if (!root.contains("case")) mistakes.add({{1, 1}, "a lab file needs at least one [[case]]"});
}

}  // namespace

Lab read_lab(const Path& path) {
  const std::string text = as_toml_text(read_file(path), path);
  Lab lab{.path = path};
  Mistakes mistakes(text, path);
  mistakes.attempt([&] { read_root(toml::parse(text), lab, mistakes); });
  mistakes.throw_if_any();
  return lab;
}

}  // namespace n2sim::grade
