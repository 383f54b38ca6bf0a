#include "app/json_report.h"

#include <nlohmann/json.hpp>

#include "testbench/bench/describe.h"
#include "testbench/board/panel.h"
#include "testbench/calls/profile_report.h"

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

Json backtrace_json(const Program& program, const calls::Backtrace& backtrace) {
  Json json = Json::array();
  for (const calls::BacktraceLine& line : backtrace) {
    const auto pc = static_cast<Address>(line.pc);
    const Diagnostic place = diagnostic_at(program, pc, Severity::note, {});
    json.push_back(
        {{"subroutine", describe_address(program, static_cast<Address>(line.subroutine))},
         {"pc", pc},
         {"file", place.file},
         {"line", place.line},
         {"times", line.times},
         {"period", line.period},
         {"left_out", line.left_out}});
  }
  return json;
}

Json calls_json(const calls::Monitor& monitor, const calls::Profile* profile) {
  const calls::Counts& counts = monitor.counts();
  Json json{{"calls", counts.calls},
            {"returns", counts.returns},
            {"tail_calls", counts.tail_calls},
            {"max_depth", counts.max_depth},
            {"max_stack_bytes", counts.max_stack_bytes}};
  if (profile != nullptr) json.update(profile_json(*profile, monitor.machine(), "cycles"));
  return json;
}

Json finding_json(const Program& program, const Finding& finding) {
  Json json{{"kind", finding.kind}, {"cycle", finding.cycle}, {"pc", finding.pc}};
  json.update(message_json(finding.messages.front()));
  json["notes"] = Json::array();
  for (const Diagnostic& note : std::span(finding.messages).subspan(1)) {
    json["notes"].push_back(message_json(note));
  }
  json["backtrace"] = backtrace_json(program, finding.backtrace);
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

void write_json_report(std::ostream& out, const Run& run, const std::optional<CycleStats>& stats,
                       const calls::Profile* profile) {
  const World& world = run.world;
  const Verdict& verdict = world.verdict;
  Json findings = Json::array();
  for (const Finding& finding : verdict.findings) {
    findings.push_back(finding_json(world.program(), finding));
  }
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
              {"calls", calls_json(world.calls, profile)},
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
