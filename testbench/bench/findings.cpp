#include "testbench/bench/findings.h"

#include <algorithm>

#include "testbench/bench/describe.h"

namespace n2sim {

Diagnostic note(std::string message) {
  return {.severity = Severity::note, .message = std::move(message)};
}

Diagnostic Findings::note_of(const calls::Remark& remark) const {
  if (remark.pc == calls::kNowhere) return note(remark.text);
  return message_at(program, static_cast<Address>(remark.pc), Severity::note, remark.text);
}

std::vector<Finding>::iterator Findings::find(FindingKind kind, calls::Value pc) const {
  return std::ranges::find_if(verdict.findings, [&](const Finding& finding) {
    return finding.kind == name(kind) && finding.pc == pc;
  });
}

bool Findings::has_room_for(FindingKind kind, Address pc) const {
  constexpr std::size_t kMaxFindings = 100;
  return find(kind, pc) == verdict.findings.end() &&
         (verdict.findings.size() < kMaxFindings || verdict.status != Status::running);
}

void Findings::add(FindingKind kind, Address pc, std::string message, std::vector<Diagnostic> notes,
                   calls::Backtrace backtrace) const {
  if (!has_room_for(kind, pc)) return;
  notes.insert(notes.begin(), message_at(program, pc, Severity::error, std::move(message)));
  verdict.findings.push_back({name(kind), now, pc, std::move(notes), std::move(backtrace)});
}

void Findings::take_from(calls::Monitor& monitor, Address pc) const {
  for (calls::Problem& problem : monitor.take_problems()) {
    if (problem.stops) {
      verdict.status = Status::fault;
      verdict.pc = pc;
    }
    add_problem(std::move(problem));
  }
}

void Findings::add_problem(calls::Problem problem) const {
  if (problem.remarks.empty() && find(problem.kind, problem.pc) == verdict.findings.end()) {
    // The story that this would go on with was one finding too many.
    if (!problem.stops) return;
    problem.remarks.push_back(*std::exchange(problem.sequel, {}));
  }
  if (!problem.remarks.empty()) {
    std::vector<Diagnostic> notes;
    for (const calls::Remark& remark : std::span(problem.remarks).subspan(1)) {
      notes.push_back(note_of(remark));
    }
    add(problem.kind, static_cast<Address>(problem.pc), std::move(problem.remarks.front().text),
        std::move(notes), std::move(problem.backtrace));
  }
  const auto finding = find(problem.kind, problem.pc);
  if (problem.sequel && finding != verdict.findings.end()) {
    finding->messages.push_back(note_of(*problem.sequel));
  }
}

}  // namespace n2sim
