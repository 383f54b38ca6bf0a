#include "app/user_core/conformance_command.h"

#include <fmt/format.h>

#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "app/junit.h"
#include "app/terminal.h"
#include "app/user_core/attach.h"
#include "app/user_core/report.h"
#include "app/verdict_report.h"
#include "testbench/user_core/conformance.h"

namespace n2sim {
namespace {

using user_core::Conformance;
using ConformanceRows = std::vector<Conformance>;

std::vector<std::string_view> names_with(const ConformanceRows& rows, Conformance::Result result) {
  std::vector<std::string_view> names;
  for (const Conformance& row : rows) {
    if (row.result == result) names.push_back(row.instruction);
  }
  return names;
}

std::string totals_text(const ConformanceRows& rows) {
  using enum Conformance::Result;
  const auto passing = names_with(rows, passes);
  std::string text = fmt::format("{} pass, {} fail, {} hang, {} untested\n", passing.size(),
                                 names_with(rows, fails).size(), names_with(rows, hangs).size(),
                                 names_with(rows, untested).size());
  if (!passing.empty() && passing.size() != rows.size()) {
    text += fmt::format("to run random programs of those that pass: --instructions {}\n",
                        fmt::join(passing, ","));
  }
  return text;
}

nlohmann::ordered_json conformance_json(const Setup& machine, const ConformanceRows& rows,
                                        Status status) {
  nlohmann::ordered_json table = nlohmann::ordered_json::array();
  for (const Conformance& row : rows) {
    table.push_back(
        {{"instruction", row.instruction}, {"result", name(row.result)}, {"reason", row.reason}});
  }
  return {
      {"status", status_name(status)}, {"check", user_core_json(machine)}, {"conformance", table}};
}

JunitSuite conformance_suite(const Setup& machine, const ConformanceRows& rows) {
  JunitSuite suite{"conformance of " + user_core_title(machine).value()};
  for (const auto& [instruction, result, reason, signal, source] : rows) {
    const auto outcome = result == Conformance::Result::passes     ? JunitCase::Outcome::passed
                         : result == Conformance::Result::untested ? JunitCase::Outcome::skipped
                                                                   : JunitCase::Outcome::failure;
    suite.cases.push_back({std::string(instruction), outcome, reason});
  }
  return suite;
}

void save_programs(const ConformanceRows& rows, const Options::Path& folder, Outputs& outputs) {
  std::error_code error;
  create_directories(folder, error);
  if (error) throw InputError(folder.string(), "cannot make this folder: " + error.message());
  for (const Conformance& row : rows) {
    if (row.source.empty()) continue;
    outputs.open(folder / fmt::format("{}.s", row.instruction))
        << fmt::format("# Tries out {}. Run it with cosim --no-checks.\n", row.instruction)
        << row.source;
  }
}

}  // namespace

ExitStatus conformance_command(const Options& given) {
  using enum Conformance::Result;
  const bool json_has_stdout = given.json == "-";
  Outputs outputs(json_has_stdout ? std::cerr : std::cout);
  const Options options = with_user_core(given, &outputs);
  Setup machine = options.setup;
  if (options.board != nullptr) machine.board = options.board;
  std::ostream* json =
      options.json.empty() || json_has_stdout ? nullptr : &outputs.open(options.json);
  std::ostream* junit = options.fuzz.junit.empty() ? nullptr : &outputs.open(options.fuzz.junit);

  const bool prints = !options.quiet && !json_has_stdout && options.fuzz.junit != "-";
  if (prints) std::cout << user_core_title(machine).value() << '\n';
  const Terminal terminal;
  Bench bench;
  ConformanceRows rows;
  const auto take = [&](Conformance row) {
    if (prints && row.result == passes) {
      std::cout << fmt::format("  {:<8} passes", row.instruction) << '\n' << std::flush;
    } else if (prints) {
      std::cout << fmt::format("  {:<8} {:<8} {}", row.instruction, name(row.result), row.reason)
                << '\n'
                << std::flush;
    }
    rows.push_back(std::move(row));
    return !Terminal::interrupted();
  };
  user_core::test_conformance(bench, machine,
                              options.fuzz.instructions.value_or(fuzz::Opcodes().set()), take);

  // What could not be tried for want of another instruction has not passed.
  const bool sound = !names_with(rows, passes).empty() && names_with(rows, fails).empty() &&
                     names_with(rows, hangs).empty();
  const Status status = Terminal::interrupted() ? Status::interrupted
                        : sound                 ? Status::halted
                                                : Status::diverged;
  if (json != nullptr) write_json(*json, conformance_json(machine, rows, status));
  if (junit != nullptr) write_junit(*junit, {conformance_suite(machine, rows)});
  if (!options.fuzz.save_folder.empty()) save_programs(rows, options.fuzz.save_folder, outputs);
  outputs.commit();
  if (json_has_stdout) write_json(std::cout, conformance_json(machine, rows, status));
  if (prints) std::cout << totals_text(rows);
  return exit_status({status});
}

}  // namespace n2sim
