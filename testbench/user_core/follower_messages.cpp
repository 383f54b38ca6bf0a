// How a core that leads is told what it did wrong.
#include <fmt/format.h>

#include "testbench/bench/describe.h"
#include "testbench/bench/findings.h"
#include "testbench/user_core/follower.h"
#include "testbench/user_core/origin.h"

namespace n2sim::user_core {
namespace {

std::string heading_of(std::string_view signal) {
  if (signal == "instr_address") return "wrong fetch";
  if (signal == "data_address") return "wrong address";
  if (signal == "data_writedata") return "wrong data";
  if (signal.starts_with("data")) return "wrong access";
  return signal == "interrupt" ? "no interrupt" : "wrong " + std::string(signal);
}

// The outputs that start a transfer, as the core has them.
std::string strobes_text(const UserCore& core, const Harness& harness) {
  std::vector<std::string> levels;
  for (unsigned bus = 0; bus < core.map.bus_count; ++bus) {
    for (const Role kind : {kRead, kWrite, kFetch, kAddress}) {
      const Role role = on_bus(bus, kind);
      if (!core.has(role)) continue;
      const Sample level = harness.sample(role);
      const bool high = (level.value != 0) != core.map.ports.at(role).active_low;
      levels.push_back(fmt::format("{} = {}", core.port(role).name,
                                   kind == kAddress       ? text_of(level)
                                   : level.undefined != 0 ? "undefined"
                                   : high                 ? "1"
                                                          : "0"));
    }
  }
  return fmt::format("its outputs are {}", fmt::join(levels, ", "));
}

}  // namespace

std::string text_of(Sample sample) {
  std::string text = fmt::format("{:#010x}", sample.value);
  for (unsigned digit = 0; digit < 8; ++digit) {
    if ((sample.undefined >> (4 * digit) & 0xf) != 0) text.at(9 - digit) = 'X';
  }
  return sample.undefined == 0 ? text : text + " (undefined bits)";
}

void Follower::report(Failure failure) {
  if (!world_->running()) return;
  // A core that fetches ahead does not show which way it took, and VHDL may have taken neither.
  const bool guessed_lately = guess_ && failure.cycle - guess_->cycle < irq_window_;
  if (guessed_lately && (tally_.discarded_fetches != 0 || core_->discards_after.any() ||
                         core_->design->language() == hdl::Language::vhdl)) {
    return stop_at_unknown(*guess_, "branches on a value");
  }
  if (booting()) {
    failure.pc = world_->program().entry;
    failure.notes.push_back(
        note(fmt::format("a core boots at 0, so the bench put `{}` there, to reach the entry point",
                         describe_instruction(world_->program(), 0, boot_.front().second))));
  }
  fail(*world_, std::move(failure));
  const std::uint64_t end = std::min(failed_step_, reference_.count());
  for (auto i = end - std::min<std::uint64_t>(end, World::kHistory); i < end; ++i) {
    const Step& step = reference_.step(i);
    world_->verdict.divergence->history.push_back({step.cycle, step.retired});
  }
  bus_->end_quantum();
}

void Follower::mismatch(std::uint64_t number, Cycle cycle, std::string_view signal, Word expected,
                        Sample actual, const std::string& text, Suspects suspects) {
  if (!world_->running()) return;
  Retirement retired = reference_.step(number).retired;
  if (!retired.valid) retired.instruction = serve_fetch(0);
  failed_step_ = number;
  holding_ |= number == reference_.count() && retired.valid;
  suspects_ = suspects;
  Failure failure{.cycle = cycle,
                  .pc = retired.pc,
                  .instruction = retired.instruction,
                  .difference = {std::string(signal), 32, expected, actual.value}};
  failure.message = fmt::format(
      "{} in cycle {}: `{}` at {:#010x} {}", heading_of(signal), cycle,
      describe_instruction(world_->program(), retired.pc, retired.instruction), retired.pc, text);
  report(std::move(failure));
}

void Follower::wrong_path(std::uint64_t number, Cycle cycle, std::string_view signal,
                          Sample actual) {
  if (latest_step() == nullptr) {
    return mismatch(
        0, cycle, signal, 0, actual,
        fmt::format("should come first after reset, but the core started at {}", text_of(actual)));
  }
  // Fetching ahead can make it seem that a core has gone the right way when it has not.
  if (number > reference_.oldest() &&
      reference_.step(number - 1).wrongly_taken_to(actual.value, fetch_mask_))
    --number;
  const Step& step = reference_.step(number);
  const Retirement& retired = step.retired;
  std::string text = fmt::format("should be followed by {:#010x}, but the core went to {}",
                                 retired.next_pc & fetch_mask_, text_of(actual));
  if (retired.cause == Cause::breakpoint) {
    text = fmt::format("should stop the core, but it went on to {}", text_of(actual));
  } else if (step.is_conditional()) {
    text += fmt::format(": it compares {:#010x} with {:#010x}, and should {}be taken", step.a,
                        step.b, retired.next_pc == retired.pc + 4 ? "not " : "");
  } else if (actual.is(world_->setup.board->exception_vector) && core_->has(kIrq)) {
    text += ", the exception vector, though no interrupt was both pending and enabled";
  }
  const Control& control = step.control();
  mismatch(number, cycle, signal, retired.next_pc & fetch_mask_, actual, text,
           step.is_conditional()                ? kBothOperands
           : control.pc_source == PcSource::reg ? kOperandA
                                                : kNeither);
}

void Follower::extra_transfer(std::uint64_t number, const Transfer& seen) {
  mismatch(number, seen.cycle, seen.write ? "data_write" : "data_read", 0, {1},
           seen.write ? fmt::format("should make no {}store, but the core wrote {} to {}",
                                    reference_.step(number).retired.store ? "second " : "",
                                    text_of(seen.data), text_of(seen.address))
                      : fmt::format("should make no {}load, but the core read from {}",
                                    reference_.step(number).retired.load ? "second " : "",
                                    text_of(seen.address)));
}

void Follower::missing_transfer(Cycle cycle) {
  const Retirement& retired = reference_.planned().retired;
  mismatch(reference_.count(), cycle, retired.store ? "data_write" : "data_read", 1, {},
           fmt::format("should {} {:#010x}, but the core went on without doing so",
                       retired.store ? "write to" : "read from", retired.address & data_mask_));
}

void Follower::fail_at_undefined_write() {
  if (!world_->running()) return;
  const std::uint64_t count = reference_.count();
  mismatch(holding_ || count == 0 ? count : count - 1, harness_->undefined_write().value(),
           "data_write", 0, {},
           fmt::format("is under way while '{}' is undefined, so memory may be written",
                       core_->port(on_bus(core_->data_bus(), kWrite)).name));
}

void Follower::note_outputs() {
  if (failure_) failure_->notes.push_back(note(strobes_text(*core_, *harness_)));
}

void Follower::hang(std::string_view awaited) {
  const Step* step = core_->strength == Strength::bus ? latest_step() : nullptr;
  const Address pc = current_pc();
  const Word word = step != nullptr ? step->retired.instruction : serve_fetch(pc);
  const Cycle since = now() - patience_;
  const bool never_started = latest_step() == nullptr;
  Failure failure{
      .kind = Failure::Kind::hang,
      .cycle = since,
      .pc = pc,
      .instruction = word,
      .difference = {"progress", 1, 1, 0},
      .message = fmt::format("the core hangs {} `{}` at {:#010x}: {} did not come in the {} cycles "
                             "after cycle {}",
                             never_started ? "before" : "on",
                             describe_instruction(world_->program(), pc, word), pc, awaited,
                             patience_, since),
      .notes = {note(strobes_text(*core_, *harness_))}};
  failed_step_ = reference_.count();
  report(std::move(failure));
}

std::optional<Failure> Follower::explain(const World& world) const {
  if (!failure_ || explained_) return explained_;
  explained_ = failure_;
  const Trials trials{*core_, Conditions::of(world.setup), stimulus_};
  trace_origin({world, reference_, trials, failed_step_, (suspects_ & kOperandA) != 0,
                (suspects_ & kOperandB) != 0},
               *explained_);
  // A wrong port map shows within a few instructions.
  constexpr std::uint64_t kEarly = 32;
  if (failure_->kind == Failure::Kind::stopped || reference_.count() > kEarly) return explained_;
  if (const auto change = change_that_starts(*core_)) {
    explained_->notes.push_back(
        note(fmt::format("the core does start if the port map has {}: either the core or the map, "
                         "{}, is wrong in that",
                         *change, core_->map.name)));
  }
  return explained_;
}

}  // namespace n2sim::user_core
