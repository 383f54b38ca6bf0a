// Runs a numbered series of random programs on a core, in parallel, up to the first that fails.
#pragma once

#include "app/fuzz/options.h"
#include "testbench/fuzz/coverage.h"
#include "testbench/fuzz/rehearsal.h"

namespace n2sim::fuzz {

struct Campaign {
  Setup machine;  // with the seed of the whole series
  Recipe recipe;
  std::vector<std::string> machine_words;  // the options that give cosim the same machine

  Trial trial(std::uint64_t program) const {
    return make_trial(machine, recipe, machine.seed, program);
  }
};

struct Tally {
  std::uint64_t programs = 0;
  Cycle cycles = 0;
  std::uint64_t instructions = 0;
  Counts counts{};
  Status status = Status::halted;  // of the last program
  std::uint64_t last_program = 0;
};

// The same whatever the number of jobs, unless Ctrl-C ends it.
Tally run_campaign(const Campaign& campaign, const FuzzOptions& options);

// Only for a worker, as SystemC would keep this process from making any other bench.
void finish_in_worker(Run& run, Cycle limit, Observer* observer);

}  // namespace n2sim::fuzz
