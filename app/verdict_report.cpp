#include "app/verdict_report.h"

#include <fmt/core.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "app/outputs.h"
#include "testbench/bench/describe.h"
#include "testbench/calls/profile_report.h"

namespace n2sim {
namespace {

using Json = nlohmann::ordered_json;

Json message_json(const Diagnostic& message) {
  return {{"file", message.file}, {"line", message.line}, {"message", message.message}};
}

Json error_json(const InputError& error, ExitStatus status) {
  Json errors = Json::array();
  for (const Diagnostic& diagnostic : error.diagnostics()) {
    if (diagnostic.severity != Severity::error) continue;
    errors.push_back(message_json(diagnostic));
    errors.back()["column"] = diagnostic.column;
  }
  if (status == kExitDiverged) {
    return {
        {"status", status_name(Status::diverged)},
        {"divergence", {{"cycle", 0}, {"kind", "stopped"}, {"message", errors.at(0)["message"]}}}};
  }
  return {{"status", status == kExitInterrupted ? status_name(Status::interrupted) : "error"},
          {"errors", errors}};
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

// After an error it is not known which files the sources include, so only a report is replaced.
bool may_replace(const Options::Path& path) {
  std::error_code ignored;
  if (path == "-" || !is_regular_file(path, ignored)) return true;
  const int first = std::ifstream(path).peek();
  return first == '{' || first == std::ifstream::traits_type::eof();
}

}  // namespace

ExitStatus exit_status(const Verdict& verdict) {
  if (verdict.status == Status::diverged) return kExitDiverged;
  if (verdict.status == Status::interrupted) return kExitInterrupted;
  if (verdict.status == Status::fault || !verdict.findings.empty()) return kExitFault;
  return verdict.status == Status::limit ? kExitLimit : kExitHalted;
}

std::string findings_text(const Program& program, const Verdict& verdict) {
  std::string text;
  for (const Finding& finding : verdict.findings) {
    std::vector<Diagnostic> messages = finding.messages;
    messages.front().message += fmt::format(" [{}]", finding.kind);
    for (const Diagnostic& message : messages) text += render(message);
    text += describe_backtrace(program, finding.backtrace);
  }
  return text;
}

std::string counts_text(const calls::Counts& calls) {
  if (calls.calls == 0) return {};
  return fmt::format("calls {}, returns {}, tail calls {}, greatest depth {}, stack {} bytes\n",
                     calls.calls, calls.returns, calls.tail_calls, calls.max_depth,
                     calls.max_stack_bytes);
}

void write_calls(std::ostream& out, const Options::Path& path, const calls::Profile& profile,
                 const calls::Machine& machine, std::string_view unit) {
  if (path.extension() == ".json") return write_timeline(out, profile, machine, unit);
  out << profile_text(profile, machine, unit) << std::flush;
}

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 6> kNames{"running", "halted", "diverged",
                                                   "fault",   "limit",  "interrupted"};
  return kNames.at(static_cast<std::size_t>(status));
}

Json ending_json(Ending ending) {
  constexpr std::array<std::string_view, 6> kNames{"",       "break",          "exit",
                                                   "return", "branch-to-self", "waiting-for-input"};
  return ending == Ending::none ? Json() : Json(kNames.at(static_cast<std::size_t>(ending)));
}

Json findings_json(const Program& program, const Verdict& verdict) {
  Json json = Json::array();
  for (const Finding& finding : verdict.findings) json.push_back(finding_json(program, finding));
  return json;
}

Json calls_json(const calls::Monitor& monitor, const calls::Profile* profile,
                std::string_view unit) {
  const calls::Counts& counts = monitor.counts();
  Json json{{"calls", counts.calls},
            {"returns", counts.returns},
            {"tail_calls", counts.tail_calls},
            {"max_depth", counts.max_depth},
            {"max_stack_bytes", counts.max_stack_bytes}};
  if (profile != nullptr) json.update(profile_json(*profile, monitor.machine(), unit));
  return json;
}

// Sources and a program's output can hold any bytes, and JSON cannot.
void write_json(std::ostream& out, const Json& json) {
  out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

void report_error(const Options& options, const InputError& error, ExitStatus status) {
  if (options.json.empty() || !may_replace(options.json)) return;
  try {
    Outputs outputs(std::cout);
    for (const auto& source : options.sources) outputs.protect(source);
    for (const Diagnostic& diagnostic : error.diagnostics()) outputs.protect(diagnostic.file);
    outputs.protect(options.input_script);
    for (const auto& report : options.fuzz.merge) outputs.protect(report);
    write_json(outputs.open(options.json), error_json(error, status));
    outputs.commit();
  } catch (const InputError& second) {
    if (std::string_view(second.what()) != error.what()) std::cerr << second.what();
  }
}

}  // namespace n2sim
