#include "app/grade/program_case.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/grade/causes.h"
#include "app/grade/recursion.h"
#include "app/verdict_report.h"
#include "testbench/bench/describe.h"
#include "testbench/bench/loop_finder.h"
#include "testbench/board/panel.h"

namespace n2sim::grade {
namespace {

std::string value_text(const Value& value) {
  if (value.symbol.empty()) return number_text(value.offset);
  return value.offset == 0
             ? value.symbol
             : fmt::format("{}{:+}", value.symbol, static_cast<SignedWord>(value.offset));
}

std::string contents_text(const Contents& contents) {
  constexpr std::size_t kMostShown = 12;
  if (contents.values.empty()) return fmt::format("{} bytes of junk", contents.space);
  std::string letters;
  std::vector<std::string> shown;
  for (const Value& value : contents.values) {
    letters += static_cast<char>(value.offset);
    if (shown.size() <= kMostShown)
      shown.push_back(shown.size() == kMostShown ? "..." : value_text(value));
  }
  if (contents.is_text) return excerpt(letters.substr(0, letters.size() - 1), 0);
  return shown.size() == 1 ? shown[0] : fmt::format("[{}]", fmt::join(shown, ", "));
}

std::string given_text(const Case& test) {
  std::vector<std::string> given;
  given.reserve(test.registers.size());
  for (const auto& [reg, value] : test.registers)
    given.push_back(fmt::format("{} = {}", name(reg), value_text(value)));
  if (!test.stack.empty()) given.push_back(contents_text({.values = test.stack}) + " on the stack");
  for (const auto* blocks : {&test.data, &test.memory}) {
    for (const Block& block : *blocks)
      given.push_back(fmt::format("{}: {}", block.name, contents_text(block.contents)));
  }
  if (given.empty()) return {};
  return fmt::format("{} with {}\n", test.call.empty() ? "ran" : "called " + test.call,
                     fmt::join(given, ", "));
}

// Students size their arrays for the handout's example, and a case may bring a longer one.
std::string overruns_text(const Stage& stage) {
  std::string text;
  for (const Block& block : stage.test().memory) {
    if (block.place.symbol.empty() || stage.linked().harness_symbol(block.place.symbol)) continue;
    const Address start = stage.place_of(block);
    const std::vector<Symbol>& symbols = stage.linked().program.symbols;
    const auto next = std::ranges::find_if(symbols, [&](const Symbol& symbol) {
      return symbol.kind != Symbol::Kind::constant && symbol.value > start &&
             symbol.value - start < block.contents.size();
    });
    const auto is_hit = [&](const ContentSpan& span) {
      return span.content == Content::code && start - span.address < span.size;
    };
    if (std::ranges::any_of(stage.linked().program.contents, is_hit)) {
      text += fmt::format(
          "note: the case writes to {}, but that is address {:#x}, in your code: "
          "make it the label of data\n",
          block.name, start);
    } else if (next != symbols.end()) {
      text += fmt::format("note: the case puts {} bytes at {}, which run over your {}\n",
                          block.contents.size(), block.name, next->name);
    }
  }
  return text;
}

// A student has no say in those.
void drop_advice_on_options(std::string& message) {
  const std::size_t clause = message.rfind("; ");
  if (clause != std::string::npos && message.find(" --", clause) != std::string::npos)
    message.resize(clause);
}

// The grader's call has no line, so its place would be given as a second name.
void drop_place_in_grader(std::string& message) {
  const std::string place = fmt::format(", {}+0x4", Stage::kCallerName);
  if (const std::size_t at = message.find(place); at != std::string::npos)
    message.erase(at, place.size());
}

std::string endless_text(Bench& bench, const Run& run) {
  const World& world = run.world;
  const std::optional<Loop> loop = find_loop(bench, run);
  std::string text = render(message_at(
      world.program(), loop ? loop->branch : world.verdict.pc, Severity::error,
      fmt::format("still {} here after {} cycles", loop ? "looping" : "running", world.cycle)));
  if (const auto inputs = scriptable_inputs_used(world.devices); !inputs.empty()) {
    text += fmt::format("note: it may be waiting for the {}\n", fmt::join(inputs, " or the "));
  }
  return text;
}

// A subroutine could also keep things below sp without moving it.
Word stack_bytes_written(const Stage& stage, Memory& memory) {
  Address lowest = stage.stack_pointer();
  for (Address at = lowest - 4; at >= stage.stack_floor() && lowest - at <= Page::kBytes;) {
    const Page& page = memory.page(at);
    const Address bottom = std::max(at & -Page::kBytes, stage.stack_floor());
    for (; at >= bottom; at -= 4) {
      if ((page.origins[Page::word_index(at)] & kWritten) != 0) lowest = at;
    }
  }
  return stage.stack_pointer() - lowest;
}

Measures measures_of(const Stage& stage, World& world, const Referee* referee) {
  const calls::Counts& counts = world.calls.counts();
  const std::uint64_t written = stage.calls() ? stack_bytes_written(stage, world.memory) : 0;
  return {{Measure::cycles, world.cycle},
          {Measure::instructions, world.instructions},
          {Measure::stack_bytes, std::max(counts.max_stack_bytes, written)},
          {Measure::depth, counts.max_depth},
          {Measure::tail_calls, counts.tail_calls},
          {Measure::interrupts, referee == nullptr ? 0 : referee->interrupts()}};
}

std::string_view name_of(Measure measure) {
  return kMeasureNames.at(static_cast<std::size_t>(measure));
}

std::string stack_growth(const Measures& measures, const Case& smaller, const Measures& before) {
  if (before.empty())
    return fmt::format("the stack is compared with that of \"{}\", which did not finish\n",
                       smaller.name);
  std::string text;
  for (const Measure measure : {Measure::stack_bytes, Measure::depth}) {
    if (measures.at(measure) <= before.at(measure)) continue;
    text += fmt::format("{}: expected at most {}, as in \"{}\", got {}\n", name_of(measure),
                        before.at(measure), smaller.name, measures.at(measure));
  }
  return text.empty()
             ? text
             : text +
                   "note: the stack grows with the input; a tail call frees its frame and jumps\n";
}

CaseOutcome judge_run(Bench& bench, const Stage& stage, Run& run, const Referee* referee) {
  const Case& test = stage.test();
  if (referee != nullptr && referee->foul()) return {render(*referee->foul())};
  const std::string findings = wrong_findings(test, run);
  const bool may_stop = !test.expect.findings.empty();
  if (!may_stop) {
    const Verdict& verdict = run.world.verdict;
    if (!findings.empty() && verdict.status != Status::limit && verdict.ending == Ending::none)
      return {findings};
    if (const std::string ending = wrong_ending(stage, run, referee); !ending.empty())
      return {findings + ending};
  }
  Mismatches mismatches = wrong_results(stage, run, referee);
  if (findings.empty() && !may_stop)
    std::ranges::move(broken_convention(stage, run), std::back_inserter(mismatches));

  CaseOutcome outcome{findings, measures_of(stage, run.world, referee)};
  if (!mismatches.empty())
    outcome.feedback += with_causes(bench, stage, run.world.cycle, mismatches);
  if (outcome.feedback.empty() && test.recursion != 0)
    outcome.feedback = false_recursion(bench, stage, run);
  outcome.feedback += broken_bounds(test, outcome.measures);
  return outcome;
}

// Watching a run slows it, so one that never ends is not watched.
CaseOutcome run_stage(Bench& bench, const Stage& stage) {
  const Case& test = stage.test();
  Run run = stage.start(stage.setup());
  bench.finish(run, test.cycle_limit());
  if (run.world.verdict.status == Status::limit && !test.run_for && test.expect.findings.empty()) {
    return {wrong_findings(test, run) + endless_text(bench, run)};
  }
  if (!Referee::is_needed(test)) return judge_run(bench, stage, run, nullptr);
  Run watched = stage.start(stage.setup());
  Referee referee(stage, watched.world);
  bench.finish(watched, test.cycle_limit(), &referee);
  return judge_run(bench, stage, watched, &referee);
}

}  // namespace

std::string wrong_findings(const Case& test, const Run& run) {
  const std::vector<Finding>& findings = run.world.verdict.findings;
  std::string text;
  for (const std::string& kind : test.expect.findings) {
    if (std::ranges::count(findings, kind, &Finding::kind) == 0)
      text += fmt::format("expected the finding {}, but it did not come\n", kind);
  }
  Verdict unexpected = run.world.verdict;
  std::erase_if(unexpected.findings, [&](const Finding& finding) {
    return std::ranges::count(test.expect.findings, finding.kind) != 0;
  });
  for (Finding& finding : unexpected.findings) {
    if (!test.call.empty() && !finding.backtrace.empty())
      finding.backtrace.pop_back();  // the grader
    for (Diagnostic& note : finding.messages) {
      drop_advice_on_options(note.message);
      drop_place_in_grader(note.message);
    }
  }
  text += findings_text(run.world.program(), unexpected);
  return text;
}

std::string broken_bounds(const Case& test, const Measures& measures) {
  std::string text;
  for (const auto& [measure, actual] : measures) {
    if (const auto most = test.max.find(measure); most != test.max.end() && actual > most->second) {
      text +=
          fmt::format("{}: expected at most {}, got {}\n", name_of(measure), most->second, actual);
    }
    if (const auto least = test.min.find(measure);
        least != test.min.end() && actual < least->second) {
      text += fmt::format("{}: expected at least {}, got {}\n", name_of(measure), least->second,
                          actual);
    }
  }
  return text;
}

CaseOutcome run_program_case(Bench& bench, const Lab& lab, const Linked& linked,
                             const std::vector<CaseOutcome>& earlier) {
  const Case& test = lab.cases.at(earlier.size());
  const Stage stage(test, linked, earlier.size());
  CaseOutcome outcome = run_stage(bench, stage);
  if (const auto smaller = test.constant_stack; smaller && !outcome.measures.empty()) {
    outcome.feedback +=
        stack_growth(outcome.measures, lab.cases.at(*smaller), earlier.at(*smaller).measures);
  }
  if (outcome.feedback.empty()) return outcome;
  outcome.feedback = given_text(test) + outcome.feedback + overruns_text(stage);
  for (const Diagnostic& warning : linked.program.warnings) outcome.feedback += render(warning);
  return outcome;
}

}  // namespace n2sim::grade
