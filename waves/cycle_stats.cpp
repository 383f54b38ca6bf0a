#include "waves/cycle_stats.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sc_model/pipeline/pipe_hazards.h"

namespace n2sim {
namespace {

using pipeline::Flush;
using pipeline::Stall;

CycleStats::Use use_of_flush(const pipeline::Probe& probe) {
  if (probe.flush == Flush::misprediction) return CycleStats::misprediction;
  if (probe.flush == Flush::cache) return CycleStats::cache;
  if (probe.flush == Flush::serialize) return CycleStats::serialize;
  if (probe.flush == Flush::exception) return CycleStats::exception;
  const auto& jumper = probe.flush == Flush::register_jump ? probe.e : probe.d;
  const Action action = decode(jumper.instruction).action;
  if (action == Action::call) return CycleStats::call;
  if (action == Action::ret) return CycleStats::ret;
  return action == Action::branch ? CycleStats::taken_branch : CycleStats::jump;
}

CycleStats::Use use_of_stall(Stall stall) {
  if (stall == Stall::bus_wait) return CycleStats::bus_wait;
  return stall == Stall::divide ? CycleStats::divide : CycleStats::cache;
}

}  // namespace

void CycleStats::on_cycle(const CycleView& view) {
  std::visit([&](const auto& probe) { count(probe, view); }, view.leader().probe);
}

void CycleStats::count(const step::Datapath& dp, const CycleView& view) {
  const CoreView& core = view.leader();
  if ((core.instruction.read && view.inputs.instruction.waitrequest) ||
      ((core.data.read || core.data.write) && view.inputs.data.waitrequest)) {
    ++cycles_[bus_wait];
  } else if (dp.step < step::Step::T3) {
    ++cycles_[base];
    ++base_before_t3_;
  } else if (dp.interrupted) {
    // Only now does it turn out that the fetch was for nothing.
    cycles_[base] -= base_before_t3_;
    cycles_[exception] += std::exchange(base_before_t3_, 0) + 1;
  } else {
    base_before_t3_ = 0;
    const Use in_t3 = decode(dp.ir).action == Action::divide ? divide : shift;
    ++cycles_[dp.count == 0 ? base : dp.step == step::Step::T3 ? in_t3 : load_store];
  }
}

void CycleStats::count(const pipeline::Probe& probe, const CycleView& view) {
  const Retirement& retired = view.leader().retirement;
  if (retired.valid && retired.cause == Cause::interrupt) {
    --cycles_[base];
    ++cycles_[exception];
  }
  const bool a_held = pipeline::holds_a(probe.stall);
  ++cycles_[!probe.a.valid ? a_ : a_held ? use_of_stall(probe.stall) : base];

  const pipeline::Redirect redirect{probe.flush};
  const Use flushed = use_of_flush(probe);
  if (!a_held) {
    a_ = redirect.kills_m() ? flushed : m_;
    m_ = redirect.kills_e() ? flushed : e_;
    e_ = redirect.kills_d() ? flushed : probe.stall == Stall::late_result ? late_result : d_;
    d_ = redirect.kills_f() ? flushed : view.cycle == 0 ? fill : bus_wait;
  }
}

std::string CycleStats::table(std::uint64_t instructions) const {
  const auto total = static_cast<double>(std::reduce(cycles_.begin(), cycles_.end()));
  std::string text = fmt::format("{:<16}{:>14}{:>9}{:>9}\n", "cause", "cycles", "CPI", "share");
  for (std::size_t use = 0; use < kNames.size(); ++use) {
    if (cycles_.at(use) == 0) continue;
    std::string label(kNames.at(use));
    std::ranges::replace(label, '_', ' ');
    const auto cycles = static_cast<double>(cycles_.at(use));
    text += fmt::format("  {:<14}{:>14}{:>9.3f}{:>8.1f}%\n", label, cycles_.at(use),
                        cycles / static_cast<double>(std::max<std::uint64_t>(instructions, 1)),
                        100 * cycles / total);
  }
  return text;
}

}  // namespace n2sim
