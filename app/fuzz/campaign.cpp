#include "app/fuzz/campaign.h"

#include <fmt/core.h>

#include <cstring>

#include "app/fuzz/program_file.h"
#include "app/terminal.h"
#include "app/workers.h"
#include "testbench/bench/bench.h"

namespace n2sim::fuzz {
namespace {

// Enough to hide the cost of sending a tally, and few enough to keep every job busy to the end.
constexpr std::uint64_t kLargestBatch = 50;

static_assert(std::is_trivially_copyable_v<Tally>);

void run_program(const Campaign& campaign, const FuzzOptions& options, std::uint64_t program,
                 Tally& tally) {
  const Trial trial = campaign.trial(program);
  if (!options.save_folder.empty()) {
    write_program(campaign, trial, options.save_folder / file_name(campaign, program));
  }
  Run run(trial.setup);
  if (trial.setup.other_cores) {
    // Such a core need not show its insides, so the coverage is the model's on the same program.
    finish_in_worker(run, kTrialCycles, nullptr);
    Run model(model_alone(trial.setup));
    Coverage coverage(model.world, tally.counts);
    finish_in_worker(model, kTrialCycles, &coverage);
  } else {
    Coverage coverage(run.world, tally.counts);
    finish_in_worker(run, kTrialCycles, &coverage);
  }
  ++tally.programs;
  tally.cycles += run.world.cycle;
  tally.instructions += run.world.instructions;
  tally.status = run.world.verdict.status;
  tally.last_program = program;
}

void add(Tally& sum, const Tally& part) {
  sum.programs += part.programs;
  sum.cycles += part.cycles;
  sum.instructions += part.instructions;
  for (std::size_t i = 0; i < kBinCount; ++i) sum.counts.at(i) += part.counts.at(i);
  sum.status = part.status;
  sum.last_program = part.last_program;
}

}  // namespace

void finish_in_worker(Run& run, Cycle limit, Observer* observer) {
  static auto* const bench = new Bench;  // like the kernel, it lasts until the process ends
  bench->finish(run, limit, observer);
}

Tally run_campaign(const Campaign& campaign, const FuzzOptions& options) {
  const Shard shard = options.shard;
  const std::uint64_t count = (options.programs + shard.of - shard.number) / shard.of;
  const auto program = [&](std::uint64_t nth) { return nth * shard.of + shard.number - 1; };
  const unsigned jobs = options.jobs != 0 ? options.jobs : processor_count();
  const std::uint64_t batch = campaign.machine.other_cores
                                  ? 1
                                  : std::clamp<std::uint64_t>(count / jobs / 16, 1, kLargestBatch);

  Terminal terminal;
  Tally sum;
  const auto work = [&](std::size_t task) {
    Tally tally;
    const std::uint64_t end = std::min(count, (task + 1) * batch);
    for (std::uint64_t nth = task * batch; nth < end && tally.status == Status::halted; ++nth) {
      run_program(campaign, options, program(nth), tally);
    }
    return std::string(reinterpret_cast<const char*>(&tally), sizeof tally);
  };
  const auto take = [&](const TaskResult& result) {
    if (!result.failure.empty()) {
      throw InputError({}, fmt::format("the job that began with program {} failed: {}",
                                       program(result.task * batch), result.failure));
    }
    Tally tally;
    std::memcpy(&tally, result.bytes.data(), sizeof tally);
    add(sum, tally);
    terminal.show_progress(sum.cycles, kNever);
    return sum.status == Status::halted;
  };
  run_tasks({.count = (count + batch - 1) / batch, .jobs = jobs, .work = work, .take = take});
  if (sum.status == Status::halted && sum.programs < count) sum.status = Status::interrupted;
  return sum;
}

}  // namespace n2sim::fuzz
