#include "waves/stage_tracker.h"

#include <utility>

#include "sc_model/pipeline/pipe_hazards.h"

namespace n2sim {

void StageTracker::start_next_cycle() {
  begin_cycle(next_cycle_++);
  for (const Occupant& occupant : leaving_) leave(occupant.id, occupant.flushed);
  leaving_.clear();
}

void StageTracker::finish() {
  start_next_cycle();
  end();
}

void StageTracker::on_cycle(const CycleView& view) {
  next_cycle_ = view.cycle;
  start_next_cycle();
  std::visit([&](const auto& probe) { track(probe, view); }, view.leader().probe);
}

void StageTracker::show(std::optional<Occupant>& occupant, char stage, Address pc, Word word) {
  if (!occupant) {
    occupant = {next_id_++};
    enter(occupant->id, pc, word);
  }
  occupy(occupant->id, stage, std::exchange(occupant->last_stage, stage) == stage);
}

void StageTracker::remove(std::optional<Occupant>& occupant, bool flushed) {
  if (occupant) leaving_.push_back({.id = occupant->id, .flushed = flushed});
  occupant.reset();
}

// An instruction has no name until its word arrives, so it starts in the last cycle of T1.
void StageTracker::track(const step::Datapath& dp, const CycleView& view) {
  const char stage = static_cast<char>('0' + static_cast<int>(dp.step));
  if (dp.step != step::Step::T1) {
    show(stages_[0], stage, dp.ir_address, dp.ir);
  } else if (!view.inputs.instruction.waitrequest) {
    show(stages_[0], stage, dp.pc, view.inputs.instruction.readdata);
  }
  if (dp.step == step::Step::T5) remove(stages_[0], dp.interrupted);
}

void StageTracker::track(const pipeline::Probe& probe, const CycleView& view) {
  const Retirement& retired = view.leader().retirement;
  const std::array<pipeline::StageProbe, 6> held{
      probe.f, probe.d, probe.e,
      probe.m, probe.a, {retired.valid, retired.pc, retired.instruction}};
  for (std::size_t i = held.size(); i-- > 0;) {
    if (held.at(i).valid) show(stages_.at(i), "FDEMAW"[i], held.at(i).pc, held.at(i).instruction);
  }

  auto& [f, d, e, m, a, w] = stages_;
  const pipeline::Redirect redirect{probe.flush};
  remove(w, retired.cause == Cause::interrupt);
  if (redirect.kills_m()) remove(m, true);
  if (redirect.kills_e()) remove(e, true);
  if (redirect.kills_d()) remove(d, true);
  if (redirect.kills_f()) remove(f, true);
  if (pipeline::holds_a(probe.stall)) return;
  w = std::exchange(a, std::exchange(m, std::exchange(e, std::nullopt)));
  if (probe.stall == pipeline::Stall::none) e = std::exchange(d, std::exchange(f, std::nullopt));
}

}  // namespace n2sim
