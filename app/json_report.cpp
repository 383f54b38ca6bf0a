#include "app/json_report.h"

#include <nlohmann/json.hpp>

#include "testbench/bench/describe.h"
#include "testbench/board/panel.h"

namespace n2sim {
namespace {

using Json = nlohmann::ordered_json;

std::string_view name(Status status) {
  constexpr std::array<std::string_view, 6> kNames{"running", "halted", "diverged",
                                                   "fault",   "limit",  "interrupted"};
  return kNames.at(static_cast<std::size_t>(status));
}

Json ending_json(Ending ending) {
  constexpr std::array<std::string_view, 6> kNames{"",       "break",          "exit",
                                                   "return", "branch-to-self", "waiting-for-input"};
  return ending == Ending::none ? Json() : Json(kNames.at(static_cast<std::size_t>(ending)));
}

Json message_json(const Diagnostic& message) {
  return {{"file", message.file}, {"line", message.line}, {"message", message.message}};
}

Json finding_json(const Finding& finding) {
  Json json{{"kind", finding.kind}, {"cycle", finding.cycle}, {"pc", finding.pc}};
  json.update(message_json(finding.messages.front()));
  json["notes"] = Json::array();
  for (const Diagnostic& note : std::span(finding.messages).subspan(1)) {
    json["notes"].push_back(message_json(note));
  }
  return json;
}

Json divergence_json(const Program& program, const Divergence& divergence) {
  Json signals = Json::array();
  for (const Difference& d : divergence.differences) {
    signals.push_back({{"signal", d.signal}, {"model", d.model}, {"rtl", d.rtl}});
  }
  const Diagnostic place = diagnostic_at(program, divergence.pc, Severity::error, {});
  Json json{{"cycle", divergence.cycle}};
  json.update(signals.front());
  json.update(
      {{"pc", divergence.pc},
       {"instruction", describe_instruction(program, divergence.pc, divergence.instruction)},
       {"file", place.file},
       {"line", place.line},
       {"signals", signals}});
  return json;
}

Json stats_json(const CycleStats& stats) {
  Json json;
  for (std::size_t use = 0; use < CycleStats::kNames.size(); ++use) {
    json[std::string(CycleStats::kNames.at(use))] = stats.cycles().at(use);
  }
  return json;
}

// Sources and a program's output can hold any bytes, and JSON cannot.
void write(std::ostream& out, const Json& json) {
  out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace

void write_json_report(std::ostream& out, const Run& run, const std::optional<CycleStats>& stats) {
  const World& world = run.world;
  const Verdict& verdict = world.verdict;
  const CallCounts& calls = world.calls.counts();
  Json findings = Json::array();
  for (const Finding& finding : verdict.findings) findings.push_back(finding_json(finding));
  write(out, {{"status", name(verdict.status)},
              {"ending", ending_json(verdict.ending)},
              {"core", name(world.setup.core)},
              {"cycles", world.cycle},
              {"instructions", world.instructions},
              {"pc", verdict.pc},
              {"registers", run.registers()},
              {"exit_code", static_cast<SignedWord>(verdict.exit_code)},
              {"output", world.console.transcript()},
              {"output_cut", world.console.transcript_cut()},
              {"calls",
               {{"calls", calls.calls},
                {"returns", calls.returns},
                {"tail_calls", calls.tail_calls},
                {"max_depth", calls.max_depth},
                {"max_stack_bytes", calls.max_stack_bytes}}},
              {"findings", findings},
              {"divergence",
               verdict.divergence ? divergence_json(world.program(), *verdict.divergence) : Json()},
              {"board", panel_json(world.devices)},
              {"stats", stats ? stats_json(*stats) : Json()}});
}

void write_json_error(std::ostream& out, const InputError& error) {
  Json errors = Json::array();
  for (const Diagnostic& diagnostic : error.diagnostics()) {
    if (diagnostic.severity != Severity::error) continue;
    errors.push_back(message_json(diagnostic));
    errors.back()["column"] = diagnostic.column;
  }
  write(out, {{"status", "error"}, {"errors", errors}});
}

}  // namespace n2sim
