#include "app/gdb/debugger.h"

#include <fmt/core.h>

#include "app/replay_outputs.h"
#include "app/verdict_report.h"
#include "sc_model/common/decode.h"
#include "testbench/bench/divergence_report.h"

namespace n2sim::gdb {
namespace {

// A look backwards starts with a few cycles, and widens for as long as it finds nothing.
constexpr Cycle kFirstLook = 16;
constexpr Cycle kWidestLook = Cycle{1} << 24;
constexpr Cycle kDivergenceLead = 1000;  // more than its diagram shows

constexpr std::string_view kHowToType =
    "give it a line with `monitor type TEXT`, or the end with `monitor eof`";

Signal signal_for(const Finding& finding) {
  using enum FindingKind;
  const auto is = [&](FindingKind kind) { return finding.kind == name(kind); };
  if (is(misaligned_access)) return Signal::bus_error;
  if (is(unmapped_access) || is(stack_overflow)) return Signal::segmentation;
  if (is(executed_data) || is(unhandled_exception) || is(custom_instruction)) {
    return Signal::illegal_instruction;
  }
  return Signal::abort;
}

}  // namespace

Debugger::Debugger(Bench& bench, const Setup& setup, Cycle max_cycles, Host host)
    : bench_(bench),
      max_cycles_(max_cycles),
      host_(std::move(host)),
      timeline_(bench, setup, [this](std::string_view output) {
        if (output.empty()) return;
        mid_line_ = output.back() != '\n';
        host_.print(output);
      }) {}

void Debugger::tell(const std::string& message) {
  if (std::exchange(mid_line_, false)) host_.print("\n");
  host_.print(message);
}

Signal Debugger::tell_findings(const World& world, std::size_t first) {
  const std::vector<Finding>& findings = world.verdict.findings;
  const auto news = std::span(findings).subspan(first);
  tell(findings_text(world.program(), {.findings = {news.begin(), news.end()}}));
  if (exit_status_ != kExitDiverged) exit_status_ = kExitFault;
  return signal_for(findings.back());
}

void Debugger::change(Change change) {
  const auto* registers = std::get_if<CoreRegisters>(&change);
  const bool jumps = registers != nullptr && registers->pc != run().world.next_pc;
  timeline_.change(std::move(change));
  has_jumped_ |= jumps;
  ended_.reset();
}

void Debugger::restart() {
  timeline_.restart();
  ended_.reset();
  has_jumped_ = false;
}

std::optional<Stop> Debugger::reason_to_stop(Cycle limit) {
  if (run().world.console.wants_input() && !std::exchange(input_explained_, true)) {
    tell(fmt::format("note: the program looks for input: stop it and {}\n", kHowToType));
  }
  if (traps_.is_at_breakpoint(run())) return Stop{};
  if (timeline_.now() >= limit) return Stop{Signal::time_limit};
  if (host_.wants_stop()) return Stop{Signal::interrupt};
  return std::nullopt;
}

// GDB steps by a breakpoint on the next instruction, and takes that of a trap to be the trap
// itself.
bool Debugger::is_stepping_trap() {
  const World& world = run().world;
  return traps_.is_at_breakpoint(run()) && world.memory.contains(world.next_pc) &&
         decode(world.memory.word(world.next_pc)).action == Action::trap;
}

Stop Debugger::forwards(bool one_instruction) {
  const World& world = run().world;
  // GDB steps over a breakpoint that it has stopped at, but expects a jump to one to stop there.
  if (std::exchange(has_jumped_, false) && !one_instruction && traps_.is_at_breakpoint(run())) {
    return {};
  }
  one_instruction |= is_stepping_trap();
  const Cycle limit = world.cycle + std::min(max_cycles_, kNever - world.cycle);
  const std::size_t findings = world.verdict.findings.size();
  std::optional<Stop> stop;  // once the instruction under way has retired
  if (one_instruction) stop.emplace();

  while (timeline_.can_advance()) {
    timeline_.advance(stop ? world.cycle + 1 : limit, traps_);
    if (const auto hit = traps_.take_hit()) stop = {.watch = hit};
    if (!timeline_.can_advance()) break;
    const bool found = world.verdict.findings.size() != findings;
    if (!stop) stop = found ? Stop{} : reason_to_stop(limit);
    if (!stop || !is_between_instructions(run())) continue;

    if (stop->signal == Signal::time_limit) {
      tell(fmt::format("note: {} cycles have passed, as --max-cycles allows\n", max_cycles_));
    }
    if (found) stop->signal = tell_findings(world, findings);
    ended_.reset();
    return *stop;
  }
  return world.running() ? stop_for_input() : stop_at_end(world.cycle == 0 ? 0 : findings);
}

Stop Debugger::stop_for_input() {
  go_to_instruction_before(timeline_.now());
  tell(fmt::format("note: the program waits for input: {}\n", kHowToType));
  return {Signal::input_wanted};
}

// Short of an exit, the run goes back to before its last instruction, where it can be looked at
// and mended.
Stop Debugger::stop_at_end(std::size_t known_findings) {
  const bool seen_before = ended_ && ended_->world.cycle == timeline_.now();
  const bool halted = run().world.verdict.status == Status::halted;
  const World& world = ended_.emplace(run()).world;
  ended_->conclude(Status::halted);
  const Verdict& verdict = world.verdict;
  go_to_instruction_before(world.cycle);

  Stop stop;
  if (verdict.findings.size() > known_findings) {
    stop.signal = tell_findings(world, known_findings);
  } else if (!halted && !verdict.findings.empty() && !verdict.divergence) {
    stop.signal = tell_findings(world, verdict.findings.size() - 1);  // it has turned fatal
  }
  if (verdict.divergence) {
    const Cycle from = std::max(timeline_.beginning() + kDivergenceLead, timeline_.now());
    tell(divergence_text(world.program(), *verdict.divergence) +
         divergence_diagram(bench_, timeline_.recording(from - kDivergenceLead), world));
    exit_status_ = kExitDiverged;
    return {Signal::abort};
  }
  if (!halted) return stop;

  const bool exits = verdict.ending == Ending::exit || verdict.ending == Ending::entry_returned;
  if (seen_before || (exits && stop.signal == Signal::trap)) {
    if (verdict.exit_code != 0 && exit_status_ == kExitHalted) exit_status_ = kExitFault;
    tell("");
    return {.exit_code = verdict.exit_code};
  }
  tell(fmt::format("note: the program ends here, after {} cycles; going on leaves it\n",
                   world.cycle));
  return stop;
}

// It leaves the run at the end of the window.
std::optional<Debugger::Sighting> Debugger::last_sighting(Window window, Traps& traps,
                                                          bool any_instruction) {
  timeline_.seek(window.from);
  std::optional<Sighting> last;
  while (timeline_.now() <= window.to && timeline_.can_advance()) {
    const Cycle now = timeline_.now();
    if (any_instruction ? is_between_instructions(run()) : traps.is_at_breakpoint(run())) {
      last = {now};
    }
    timeline_.advance(any_instruction ? now + 1 : window.to + 1, traps);
    if (const auto hit = traps.take_hit()) last = {hit->cycle, hit};
  }
  return last;
}

void Debugger::go_to_instruction_before(Cycle cycle) {
  Traps none;
  for (Cycle look = kFirstLook; cycle > timeline_.beginning(); look *= 2) {
    const Cycle from = cycle - std::min(look, cycle - timeline_.beginning());
    if (const auto last = last_sighting({from, cycle - 1}, none, true)) {
      return timeline_.seek(last->cycle);
    }
    cycle = from;
  }
  timeline_.seek(timeline_.beginning());
}

Stop Debugger::backwards(bool one_instruction) {
  ended_.reset();
  has_jumped_ = false;
  Cycle cycle = timeline_.now();
  for (Cycle look = kFirstLook; cycle > timeline_.beginning();
       look = std::min(look * 4, kWidestLook)) {
    if (!one_instruction && host_.wants_stop()) {
      go_to_instruction_before(cycle + 1);
      return {Signal::interrupt};
    }
    const Cycle from = cycle - std::min(look, cycle - timeline_.beginning());
    if (const auto last = last_sighting({from, cycle - 1}, traps_, one_instruction)) {
      if (last->watch) {
        go_to_instruction_before(last->cycle + 1);
      } else {
        timeline_.seek(last->cycle);
      }
      return {.watch = last->watch};
    }
    cycle = from;
  }
  timeline_.seek(timeline_.beginning());
  return {.at_beginning = true};
}

}  // namespace n2sim::gdb
