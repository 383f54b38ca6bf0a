// Runs the stimulus on RTL with coverage and assertions, and fails unless every line is reached.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "assembler/files.h"
#include "tests/mutation/covered_cores.h"
#include "tests/mutation/percentage.h"
#include "tests/mutation/stimulus.h"
#include "tests/mutation/tally.h"
#include "tests/support/simulation.h"

namespace n2sim::strength {
namespace {

namespace fs = std::filesystem;
using Kind = Tally::Kind;

constexpr Stimulus kStimulus{.random_programs = 100};

struct Measurement {
  Tally tally;
  std::vector<std::string> failures;

  std::vector<std::string> complaints() const {
    std::vector<std::string> all = tally.holes(Kind::line);
    all.insert(all.end(), failures.begin(), failures.end());
    return all;
  }
};

Measurement measure(const std::vector<Trial>& trials, decltype(make_covered_cores) make,
                    const fs::path& folder) {
  const fs::path counts = folder / "last_run.dat";
  Measurement found;
  for (Trial trial : trials) {
    trial.setup.random_state = false;  // random power-up bits would pass for toggles
    const bool diverged = run_trial(trial, [&](const World& world, const Straps& straps) {
                            return make(world, straps, counts);
                          }).world.verdict.divergence.has_value();
    found.tally.add_run(counts, N2SIM_SOURCE_DIR);
    const bool asserted = take_failed_assertions() != 0;
    if (!asserted && !diverged) continue;
    found.failures.push_back(fmt::format("{} on {}: {}", trial.name, name(trial.setup.core),
                                         asserted ? "an assertion failed" : "lock step failed"));
    break;
  }
  return found;
}

void check_planted_faults(const fs::path& folder) {
  fmt::print("A planted assertion has to fail first:\n");
  const Measurement found =
      measure({{"leaf_call.s", test::shared_setup("leaf_call.s", CoreKind::step)}},
              make_planted_cores, folder);
  const std::vector<std::string> complaints = found.complaints();
  for (const char* planted : {"tests/mutation/planted.sv:12: this 'if' is never taken",
                              "leaf_call.s on step: an assertion failed"}) {
    if (std::ranges::count(complaints, planted) != 1) {
      throw std::runtime_error(fmt::format("the report misses '{}'", planted));
    }
  }
  fmt::print("It did, and the planted unreachable line was named too.\n\n");
}

void print_row(std::string_view title, const Tally& tally) {
  fmt::print("{:<5}", title);
  for (const Kind kind : {Kind::line, Kind::toggle}) {
    const auto [reached, points] = tally.score(kind);
    if (points == 0) throw std::runtime_error("Verilator counted nothing");
    fmt::print("  {} {:>4} of {:>4} ({})", kind == Kind::line ? "lines" : "toggles", reached,
               points, percentage(reached, points));
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void write_toggle_holes(const Tally& tally, const fs::path& path) {
  OutputFile file(path);
  for (const std::string& hole : tally.holes(Kind::toggle)) file.stream() << hole << '\n';
  file.commit();
}

bool cover(const fs::path& folder) {
  fs::create_directories(folder);
  check_planted_faults(folder);
  Measurement all;
  for (const CoreKind core : test::kCores) {
    const Measurement found = measure(trials_for(core, kStimulus), make_covered_cores, folder);
    print_row(name(core), found.tally);
    write_toggle_holes(found.tally, folder / fmt::format("toggle_holes_{}.txt", name(core)));
    all.tally.add(found.tally);
    all.failures.insert(all.failures.end(), found.failures.begin(), found.failures.end());
  }
  print_row("all", all.tally);
  write_toggle_holes(all.tally, folder / "toggle_holes.txt");
  fmt::print("The bits that toggle on no core are in {}.\n",
             (folder / "toggle_holes.txt").string());

  const std::vector<std::string> complaints = all.complaints();
  for (const std::string& complaint : complaints) fmt::print("error: {}\n", complaint);
  return complaints.empty();
}

}  // namespace
}  // namespace n2sim::strength

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: n2sim_coverage FOLDER");
  return n2sim::strength::cover(argv[1]) ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 2;
}
