#include "machines/report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/verdict_report.h"
#include "testbench/bench/describe.h"

namespace n2sim::machines {
namespace {

std::string ending_text(const Emulation& run) {
  const Verdict& verdict = run.result().verdict;
  const std::string place = describe_place(*run.executable().program, verdict.pc);
  if (verdict.ending == Ending::exit) {
    return fmt::format("exited with code {}", static_cast<SignedWord>(verdict.exit_code));
  }
  if (run.result().branches_to_itself) return "stopped in an endless loop at " + place;
  switch (verdict.status) {
    case Status::halted: return "halted on return from the entry point at " + place;
    case Status::limit: return "stopped by the instruction limit at " + place;
    case Status::interrupted: return "interrupted at " + place;
    default: return "stopped by a fault at " + place;
  }
}

std::string counted(std::uint64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

std::string problems_text(const Emulation& run) {
  const Program& program = *run.executable().program;
  const RunResult& result = run.result();
  std::string text = findings_text(program, result.verdict);
  if (result.verdict.status != Status::limit) return text;

  const bool endless = result.branches_to_itself;
  text += render(
      message_at(program, result.verdict.pc, Severity::error,
                 endless ? "this branches to itself, so the program would not end within any limit"
                         : fmt::format("the instruction limit was reached here, after {}",
                                       counted(result.instructions, "instruction"))));
  text += describe_backtrace(program, run.follower().monitor().backtrace(result.verdict.pc));
  return text + render(note(endless ? "end the program with the system call exit"
                                    : "raise the limit with --max-instructions N, or lift it "
                                      "with --max-instructions 0"));
}

std::string summary_text(const Emulation& run) {
  const RunResult& result = run.result();
  return fmt::format("{}\n{}: {}, {}, {}\n{}", ending_text(run), run.executable().machine.name,
                     counted(result.instructions, "instruction"), counted(result.loads, "load"),
                     counted(result.stores, "store"),
                     counts_text(run.follower().monitor().counts()));
}

// What only a Nios II core has is null, cycles above all.
void write_json_report(std::ostream& out, const Emulation& run) {
  const RunResult& result = run.result();
  const Verdict& verdict = result.verdict;
  nlohmann::ordered_json findings = findings_json(*run.executable().program, verdict);
  for (auto& finding : findings) finding["instructions"] = std::exchange(finding["cycle"], nullptr);
  write_json(out, {{"status", status_name(verdict.status)},
                   {"ending", ending_json(verdict.ending)},
                   {"machine", run.executable().machine.name},
                   {"core", nullptr},
                   {"cycles", nullptr},
                   {"instructions", result.instructions},
                   {"loads", result.loads},
                   {"stores", result.stores},
                   {"pc", verdict.pc},
                   {"registers", result.registers},
                   {"exit_code", static_cast<SignedWord>(verdict.exit_code)},
                   {"output", result.console.transcript()},
                   {"output_cut", result.console.transcript_cut()},
                   {"calls", calls_json(run.follower().monitor(), run.follower().profile(), kUnit)},
                   {"findings", findings},
                   {"divergence", nullptr},
                   {"board", nullptr},
                   {"stats", nullptr}});
}

}  // namespace n2sim::machines
