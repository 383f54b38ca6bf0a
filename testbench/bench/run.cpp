#include "testbench/bench/run.h"

#include <fmt/core.h>

#include "testbench/bench/supervisor.h"

namespace n2sim {
namespace {

std::vector<Difference> differences(const CycleView& view, const Cores& cores) {
  std::vector<Difference> found;
  for_each_signal(*view.model, *view.rtl, [&](Signal signal, auto model, auto rtl) {
    if (!signal.valid || model == rtl) return;
    found.push_back(
        {std::string(signal.name), signal.width, static_cast<Word>(model), static_cast<Word>(rtl)});
  });
  const RegisterValues model = *cores.model_registers();
  const RegisterValues rtl = *cores.rtl_registers();
  for (unsigned i = 0; i < kRegisterCount; ++i) {
    if (model.at(i) != rtl.at(i))
      found.push_back({fmt::format("r{}", i), 32, model.at(i), rtl.at(i)});
  }
  return found;
}

// The instruction whose work is on show in this cycle, as the model has it.
std::pair<Address, Word> culprit(const World& world, const CoreView& model,
                                 std::string_view signal) {
  if (const auto* dp = std::get_if<step::Datapath>(&model.probe)) {
    if (world.cycle != 0 && (dp->step != step::Step::T1 || dp->retired)) {
      return {dp->ir_address, dp->ir};
    }
  } else {
    const auto& probe = std::get<pipeline::Probe>(model.probe);
    const bool architectural = signal.starts_with('r') || signal.ends_with("status");
    if (architectural && model.retirement.valid) {
      return {model.retirement.pc, model.retirement.instruction};
    }
    // A stage's own signal, else whatever steers the fetch, else the oldest instruction.
    const std::array stages{&probe.a, &probe.m, &probe.e, &probe.d, &probe.f};
    std::size_t first = std::string_view("AMEDF").find(signal.front());
    if (signal.starts_with("instr") || signal == "flush") {
      first = std::array{0, 3, 2, 1, 1, 0, 0}.at(static_cast<std::size_t>(probe.flush));
    }
    if (first == std::string_view::npos)
      first = probe.stall == pipeline::Stall::late_result ? 3 : 0;
    for (const auto* stage : std::span(stages).subspan(first)) {
      if (stage->valid) return {stage->pc, stage->instruction};
    }
  }
  return {world.next_pc, world.memory.word(world.next_pc)};
}

}  // namespace

Run::Run(Setup setup)
    : Run(std::move(setup), [](const World& made) {
        return made.setup.other_cores ? made.setup.other_cores(made) : make_cores(made);
      }) {}

void Run::start() { check_entry_point(world); }

RegisterValues Run::registers() const {
  const std::optional<RegisterValues> model = cores_->model_registers();
  return model ? *model : *cores_->rtl_registers();
}

void Run::conclude(Status status, Observer* observer) {
  Verdict& verdict = world.verdict;
  if (world.running()) {
    verdict.status = status;
    verdict.pc = world.next_pc;
  }
  if (verdict.status == Status::halted && (world.met_misalignment || verdict.exit_code != 0)) {
    verdict.status = Status::fault;
  }

  const Inputs nothing_accepted{{.waitrequest = true}, {.waitrequest = true}, world.irq()};
  const CycleView view =
      cores_->view(world.cycle, world.inputs_at_divergence.value_or(nothing_accepted));
  if (observer != nullptr) observer->on_last_cycle(view);
  if (!view.model || !view.rtl) return;

  Divergence divergence{world.cycle, differences(view, *cores_)};
  if (divergence.differences.empty()) return;
  std::tie(divergence.pc, divergence.instruction) =
      culprit(world, *view.model, divergence.differences.front().signal);
  const std::uint64_t count = std::min<std::uint64_t>(world.history_size, World::kHistory);
  for (std::uint64_t i = world.history_size - count; i < world.history_size; ++i) {
    divergence.history.push_back(world.history.at(i % World::kHistory));
  }
  verdict.status = Status::diverged;
  verdict.pc = divergence.pc;
  verdict.divergence = std::move(divergence);
}

}  // namespace n2sim
