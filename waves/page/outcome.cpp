#include "waves/page/outcome.h"

#include <fmt/core.h>

#include "testbench/bench/describe.h"

namespace n2sim::page {
namespace {

std::string_view status_text(Status status) {
  switch (status) {
    case Status::halted: return "halted";
    case Status::diverged: return "diverged";
    case Status::fault: return "stopped by a fault";
    case Status::limit: return "stopped by the cycle limit";
    default: return "interrupted";
  }
}

void add_problem(Archive& archive, std::string_view kind, Cycle cycle, Number instruction,
                 const std::vector<Diagnostic>& messages) {
  const Number row = archive.column("problem.kind").size();
  archive.add_row("problem", {{"kind", archive.text(kind)},
                              {"cycle", static_cast<Number>(cycle)},
                              {"instruction", instruction}});
  for (const Diagnostic& message : messages) {
    archive.add_row("remark", {{"problem", row},
                               {"file", archive.text(base_name(message.file))},
                               {"line", message.line},
                               {"text", archive.text(message.message)}});
  }
}

}  // namespace

void write_outcome(Archive& archive, CodeTable& code, const World& ended, Window window,
                   std::string_view title) {
  const Program& program = ended.program();
  archive.add_row("run", {{"title", archive.text(title)},
                          {"core", archive.text(name(ended.setup.core))},
                          {"status", archive.text(status_text(ended.verdict.status))},
                          {"from", static_cast<Number>(window.from)},
                          {"to", static_cast<Number>(window.to)},
                          {"last", static_cast<Number>(ended.cycle)}});
  if (const auto& divergence = ended.verdict.divergence) {
    const std::string message =
        fmt::format("the model and the RTL diverge on `{}`",
                    describe_instruction(program, divergence->pc, divergence->instruction));
    add_problem(archive, "divergence", divergence->cycle,
                code.row_of(divergence->pc, divergence->instruction),
                {message_at(program, divergence->pc, Severity::error, message)});
    for (const Difference& difference : divergence->differences) {
      archive.add_row("difference", {{"signal", archive.text(difference.signal)},
                                     {"width", difference.width},
                                     {"model", difference.model},
                                     {"rtl", difference.rtl}});
    }
  }
  for (const Finding& finding : ended.verdict.findings) {
    add_problem(archive, finding.kind, finding.cycle,
                code.row_of(finding.pc, ended.memory.word(finding.pc)), finding.messages);
  }
}

}  // namespace n2sim::page
