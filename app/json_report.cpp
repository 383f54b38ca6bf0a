#include "app/json_report.h"

#include <nlohmann/json.hpp>

#include "app/user_core/report.h"
#include "app/verdict_report.h"
#include "testbench/bench/describe.h"
#include "testbench/board/panel.h"

namespace n2sim {
namespace {

using Json = nlohmann::ordered_json;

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

}  // namespace

void write_json_report(std::ostream& out, const Run& run, const std::optional<CycleStats>& stats,
                       const calls::Profile* profile) {
  const World& world = run.world;
  const Verdict& verdict = world.verdict;
  Json report{{"status", status_name(verdict.status)},
              {"ending", ending_json(verdict.ending)},
              {"core", name(world.setup.core)},
              {"cycles", world.cycle},
              {"instructions", world.instructions},
              {"pc", verdict.pc},
              {"registers", run.registers()},
              {"exit_code", static_cast<SignedWord>(verdict.exit_code)},
              {"output", world.console.transcript()},
              {"output_cut", world.console.transcript_cut()},
              {"calls", calls_json(world.calls, profile, "cycles")},
              {"findings", findings_json(world.program(), verdict)},
              {"divergence",
               verdict.divergence ? divergence_json(world.program(), *verdict.divergence) : Json()},
              {"board", panel_json(world.devices)},
              {"stats", stats ? stats_json(*stats) : Json()}};
  add_user_core_json(report, run);
  write_json(out, report);
}

}  // namespace n2sim
