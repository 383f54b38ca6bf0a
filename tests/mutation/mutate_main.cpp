// Runs every mutant of every core against the testbench, and fails if too many survive.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/workers.h"
#include "assembler/files.h"
#include "tests/mutation/mutant_cores.h"
#include "tests/mutation/mutant_list.h"
#include "tests/mutation/percentage.h"
#include "tests/mutation/prover.h"
#include "tests/mutation/stimulus.h"
#include "tests/support/simulation.h"

namespace n2sim::strength {
namespace {

constexpr unsigned kPercentToKill = 99;
constexpr std::size_t kProverChecks = 10;
constexpr unsigned kQuickProofSeconds = 3;
constexpr unsigned kLastProofSeconds = 20;

struct Options {
  std::filesystem::path folder;
  Stimulus stimulus{.random_programs = 200, .power_ups = 4000};
  unsigned jobs = processor_count();
  std::vector<std::string> cores{"step", "e", "f"};
  std::vector<unsigned> only;
};

enum class Outcome { survived, killed, equivalent };

struct Fate {
  Outcome outcome = Outcome::survived;
  std::size_t trial = 0;  // that killed it
  std::string reason = "survived";

  bool killed() const { return outcome == Outcome::killed; }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fate, outcome, trial, reason)

class Campaign {
 public:
  Campaign(CoreKind core, const Options& options)
      : core_(core),
        folder_(options.folder / name(core)),
        jobs_(options.jobs),
        prover_(folder_, std::string(name(core))),
        trials_(trials_for(core, options.stimulus)),
        mutants_(read_mutants(folder_ / "mutants.ys")),
        whole_(options.only.empty()) {
    if (whole_) return;
    std::vector<Mutant> chosen;
    for (const unsigned number : options.only) {
      const auto found = std::ranges::find(mutants_, number, &Mutant::number);
      if (found == mutants_.end()) throw std::runtime_error(fmt::format("no mutant {}", number));
      chosen.push_back(*found);
    }
    mutants_ = std::move(chosen);
  }

  // Whether enough mutants were killed: of a chosen few, all that are not equivalent.
  bool run() {
    in_parallel(prover_.claim_count(), [&](std::size_t claim) {
      prover_.check_claim(claim);
      return Fate{};
    });
    check_unmutated();
    fates_ = in_parallel(mutants_.size(), [&](std::size_t i) { return judge(mutants_[i].number); });
    check_prover();
    return whole_ ? report() : report_each();
  }

 private:
  template <class Work>
  std::vector<Fate> in_parallel(std::size_t count, Work work) const {
    std::vector<Fate> fates;
    run_tasks({.count = count,
               .jobs = jobs_,
               .work = [&](std::size_t task) { return nlohmann::json(work(task)).dump(); },
               .take =
                   [&](const TaskResult& result) {
                     // A crash is no kill: the testbench has to say what is wrong.
                     if (!result.failure.empty()) throw std::runtime_error(result.failure);
                     fates.push_back(nlohmann::json::parse(result.bytes).get<Fate>());
                     return true;
                   }});
    return fates;
  }

  Fate attempt(unsigned mutant, std::size_t trial) const {
    const Run run = run_trial(trials_[trial], [&](const World& world, const Straps& straps) {
      return make_mutant_cores(world, straps, mutant);
    });
    const auto& divergence = run.world.verdict.divergence;
    if (!divergence) return {};
    return {Outcome::killed, trial,
            fmt::format("killed by {}: {} in cycle {}", trials_[trial].name,
                        divergence->differences.front().signal, divergence->cycle)};
  }

  Fate attempt_all(unsigned mutant, bool brief) const {
    for (std::size_t trial = 0; trial < trials_.size(); ++trial) {
      if ((trials_[trial].length == Length::brief) != brief) continue;
      if (Fate fate = attempt(mutant, trial); fate.killed()) return fate;
    }
    return {};
  }

  // From the cheapest way of settling a mutant to the dearest.
  Fate judge(unsigned mutant) const {
    if (Fate fate = attempt_all(mutant, true); fate.killed()) return fate;
    if (!prover_.is_equivalent(mutant, kQuickProofSeconds)) {
      if (Fate fate = attempt_all(mutant, false); fate.killed()) return fate;
      if (!prover_.is_equivalent(mutant, kLastProofSeconds)) return {};
    }
    return {Outcome::equivalent, 0, "proved equivalent"};
  }

  void check_unmutated() const {
    const auto work = [&](std::size_t trial) { return attempt(kUnmutated, trial); };
    for (const Fate& fate : in_parallel(trials_.size(), work)) {
      if (fate.killed()) throw std::runtime_error("the unmutated netlist was " + fate.reason);
    }
  }

  // Mutants that outlived the brief trials met the prover anyway. These are the next subtlest.
  void check_prover() const {
    std::vector<std::size_t> killed;
    for (std::size_t i = 0; i < fates_.size(); ++i) {
      if (fates_[i].killed() && trials_[fates_[i].trial].length == Length::brief)
        killed.push_back(i);
    }
    std::ranges::stable_sort(killed, std::greater(),
                             [&](std::size_t i) { return fates_[i].trial; });
    in_parallel(std::min(killed.size(), kProverChecks), [&](std::size_t i) {
      const unsigned mutant = mutants_[killed[i]].number;
      if (!prover_.is_equivalent(mutant, kQuickProofSeconds)) return Fate{};
      throw std::runtime_error(fmt::format("mutant {} is both killed and equivalent", mutant));
    });
  }

  std::string line_for(std::size_t i) const {
    return fmt::format("{}: {} mutant {}, {}: {}\n", mutants_[i].place, name(core_),
                       mutants_[i].number, mutants_[i].change, fates_[i].reason);
  }

  void write_list() const {
    OutputFile list(folder_ / "fates.txt");
    for (std::size_t i = 0; i < fates_.size(); ++i) list.stream() << line_for(i);
    list.commit();
  }

  bool report_each() const {
    for (std::size_t i = 0; i < fates_.size(); ++i) fmt::print("{}", line_for(i));
    return !std::ranges::contains(fates_, Outcome::survived, &Fate::outcome);
  }

  bool report() const {
    write_list();
    std::size_t killed = 0;
    std::size_t survived = 0;
    for (std::size_t i = 0; i < fates_.size(); ++i) {
      if (fates_[i].killed()) {
        ++killed;
      } else if (fates_[i].outcome == Outcome::survived) {
        ++survived;
        fmt::print("{}", line_for(i));
      }
    }
    const std::size_t real = killed + survived;
    const bool enough = real != 0 && killed * 100 >= real * kPercentToKill;
    fmt::print("{}: {} mutants, {} equivalent, {} killed, {} survived: {}{}\n", name(core_),
               fates_.size(), fates_.size() - real, killed, survived, percentage(killed, real),
               enough ? "" : fmt::format(", which is below {}%", kPercentToKill));
    return enough;
  }

  CoreKind core_;
  std::filesystem::path folder_;
  unsigned jobs_;
  Prover prover_;
  std::vector<Trial> trials_;
  std::vector<Mutant> mutants_;
  bool whole_;
  std::vector<Fate> fates_;
};

}  // namespace
}  // namespace n2sim::strength

int main(int argc, char** argv) try {
  using namespace n2sim;
  strength::Options options;
  CLI::App app("Runs the RTL's mutants against the testbench.");
  app.add_option("FOLDER", options.folder, "holds each core's mutants")->required();
  app.add_option("--core", options.cores)->check(CLI::IsMember({"step", "e", "f"}));
  app.add_option("--only", options.only, "numbers of mutants");
  app.add_option("--seed", options.stimulus.seed, "of the stimulus");
  app.add_option("--programs", options.stimulus.random_programs, "how many random ones");
  app.add_option("--jobs", options.jobs)->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  bool passed = true;
  for (const CoreKind core : test::kCores) {
    if (!std::ranges::contains(options.cores, name(core))) continue;
    passed = strength::Campaign(core, options).run() && passed;
    std::fflush(stdout);
  }
  if (options.only.empty()) {
    fmt::print("Every mutant's fate is in {}/CORE/fates.txt.\n", options.folder.string());
  }
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 2;
}
