#include "app/user_core/report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "testbench/bench/describe.h"
#include "testbench/user_core/checkers.h"

namespace n2sim {
namespace {

using user_core::Checker;

const Checker* checker_of(const Run& run) { return dynamic_cast<const Checker*>(&run.cores()); }

bool sees_only_bus(const Setup& setup) {
  const user_core::UserCore* core = user_core::attached_to(setup);
  return core != nullptr && core->strength == user_core::Strength::bus;
}

std::string count_text(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace

std::optional<std::string> user_core_failure_text(const Run& run) {
  const Checker* checker = checker_of(run);
  const auto failure = checker != nullptr ? checker->explain(run.world) : std::nullopt;
  if (!failure) return std::nullopt;
  return failure_text(run.world.program(), *failure, run.world.verdict.divergence->history);
}

std::string user_core_warnings(const Run& run) {
  const Checker* checker = checker_of(run);
  if (checker == nullptr || run.world.verdict.status != Status::halted) return {};
  const user_core::Tally& tally = checker->tally();
  std::string text;
  if (tally.unknown_values != 0) {
    text += render(message_at(
        run.world.program(), tally.first_unknown_pc, Severity::warning,
        fmt::format("{} from registers that were never written, and so went unchecked; this is "
                    "the first",
                    count_text(tally.unknown_values, "value came", "values came"))));
  }
  if (tally.stores == 0 && sees_only_bus(run.world.setup)) {
    text +=
        render({.severity = Severity::warning,
                .message = "the program stores nothing, so the bus showed none of its results"});
  }
  return text;
}

std::optional<std::string> user_core_title(const Setup& setup) {
  const user_core::UserCore* core = user_core::attached_to(setup);
  if (core == nullptr) return std::nullopt;
  return fmt::format("{}, checked at {}", core->design->top(), describe(core->strength));
}

Cycle user_core_added_cycles(const Run& run) {
  const Checker* checker = checker_of(run);
  return checker != nullptr ? checker->tally().added_cycles : 0;
}

std::string user_core_tally(const Run& run) {
  if (!sees_only_bus(run.world.setup)) return {};
  const user_core::Tally& tally = checker_of(run)->tally();
  std::string text = fmt::format("{} and {} were right", count_text(tally.loads, "load", "loads"),
                                 count_text(tally.stores, "store", "stores"));
  if (tally.discarded_fetches != 0) {
    text += ", with " + count_text(tally.discarded_fetches, "extra fetch", "extra fetches");
  }
  return text + "; the registers below are the reference's, as the bus shows only those stored\n";
}

std::string take_user_core_output(Run& run) {
  auto* checker = dynamic_cast<Checker*>(&run.cores());
  std::string text = checker != nullptr ? checker->take_output() : "";
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

nlohmann::ordered_json user_core_json(const Setup& setup) {
  const user_core::UserCore* core = user_core::attached_to(setup);
  if (core == nullptr) return {};
  return {{"strength", static_cast<int>(core->strength)},
          {"name", name(core->strength)},
          {"top", core->design->top()},
          {"language", core->design->language() == hdl::Language::vhdl ? "vhdl" : "verilog"},
          {"ports", core->map.name}};
}

void add_user_core_json(nlohmann::ordered_json& report, const Run& run) {
  const Checker* checker = checker_of(run);
  if (checker == nullptr) return;
  report["check"] = user_core_json(run.world.setup);
  report["check"]["unknown_values"] = checker->tally().unknown_values;
  const auto failure = checker->explain(run.world);
  if (!failure) return;

  constexpr std::array kKinds{"mismatch", "hang", "stopped"};
  const Program& program = run.world.program();
  const Diagnostic origin = diagnostic_at(program, failure->origin_pc, Severity::note, {});
  auto& divergence = report["divergence"];
  divergence["kind"] = kKinds.at(static_cast<std::size_t>(failure->kind));
  divergence["message"] = failure->message;
  divergence["origin"] = {{"pc", failure->origin_pc},
                          {"instruction", describe_instruction(program, failure->origin_pc,
                                                               failure->origin_instruction)},
                          {"file", origin.file},
                          {"line", origin.line}};
  divergence["notes"] = nlohmann::ordered_json::array();
  for (const Diagnostic& note : failure->notes) {
    divergence["notes"].push_back(
        {{"file", note.file}, {"line", note.line}, {"message", note.message}});
  }
}

}  // namespace n2sim
