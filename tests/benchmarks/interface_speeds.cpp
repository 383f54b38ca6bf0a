// Each workload through each way of running it, on each core, small and ten times as large.
#include <functional>
#include <nlohmann/json.hpp>

#include "tests/benchmarks/workloads.h"
#include "tests/gdb/client.h"

namespace n2sim::bench {
namespace interfaces {
namespace {

struct Job {
  const TimedShell& shell;
  const Workload& workload;
  CoreKind core;
  Cycle cycles;

  std::string arguments() const {
    return fmt::format("'{}' --core {} --max-cycles {}", workload.file.string(), name(core),
                       cycles);
  }
};

// Nothing if the interface does not take such a program.
using Timer = std::function<std::optional<Took>(const Job&)>;

struct Interface {
  std::string_view name;
  Cycle small;
  Timer time;
};

Timer command(std::string words) {
  return [words = std::move(words)](const Job& job) {
    return job.shell.run(fmt::format("exec n2sim {} {}", words, job.arguments()), kExitAtLimit);
  };
}

std::optional<Took> continue_in_gdb(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  test::GdbClient client(job.shell.path(),
                         fmt::format("'{}' gdb {} 2>/dev/null", N2SIM_COMMAND, job.arguments()));
  if (client.ask("Z0,7ff000,4") != "OK" || client.ask("c") != "T18") {
    throw std::runtime_error("n2sim gdb did not run up to its cycle limit");
  }
  client.leave();
  return Took::since(start, client.usage);
}

std::optional<Took> grade(const Job& job) {
  if (job.workload.file.extension() != ".s") return std::nullopt;
  job.shell.write("lab.toml", fmt::format(R"(version = 1
title = "An endless program"
files = ["work.s"]
core = "{}"
[[case]]
name = "runs"
run_for = {}
expect.output = ""
)",
                                          name(job.core), job.cycles));
  return job.shell.run(fmt::format("exec n2sim grade lab.toml '{}'", job.workload.file.string()));
}

std::vector<Interface> all_interfaces() {
  return {{"run", 2'000'000, command("run")},
          {"cosim", 100'000, command("cosim")},
          {"--pin-level", 10'000, command("cosim --pin-level")},
          {"--rtl", 100'000, command("cosim --rtl '" N2SIM_SOURCE_DIR "/rtl'")},
          {"--wave", 30'000, command("cosim --window 0: --wave x.fst")},
          {"--html", 10'000, command("cosim --window 0: --html x.html")},
          {"gdb", 2'000'000, continue_in_gdb},
          {"grade", 2'000'000, grade}};
}

// What one line of the table says of its workloads.
struct Line {
  std::vector<double> small_ms;
  std::vector<double> speeds;  // of the large runs
  std::string slowest;
  double growth = 0;  // the most, from small to large
  double megabytes = 0;

  void add(const std::string& workload, const Took& small, const Took& large, double work) {
    const double speed = work / large.wall / 1e6;
    if (speeds.empty() || speed < std::ranges::min(speeds)) slowest = workload;
    speeds.push_back(speed);
    small_ms.push_back(1000 * small.wall);
    growth = std::max(growth, large.wall / small.wall);
    megabytes = std::max(megabytes, large.megabytes);
  }

  void print(std::string_view interface, std::string_view core) const {
    fmt::print("{:<12}{:<5}{:>9.0f}{:>9.2f}{:>9.2f} {:<11}{:>6.1f}x{:>6.0f}\n", interface, core,
               geometric_mean(small_ms), geometric_mean(speeds), std::ranges::min(speeds), slowest,
               growth, megabytes);
  }
};

nlohmann::json cell(std::string_view interface, std::string_view core, std::string_view workload,
                    std::uint64_t size, const Took& took) {
  return {{"interface", interface}, {"core", core},         {"workload", workload},
          {"size", size},           {"seconds", took.wall}, {"megabytes", took.megabytes}};
}

void report_interface(const TimedShell& shell, const Interface& interface, CoreKind core,
                      const std::vector<Workload>& all, nlohmann::json& cells) {
  interface.time({shell, all.back(), core, 100});  // which fills any cache
  Line line;
  for (const Workload& workload : all) {
    const Cycle large_size = 10 * interface.small;
    const std::optional<Took> small = interface.time({shell, workload, core, interface.small});
    if (!small) continue;
    const Took large = *interface.time({shell, workload, core, large_size});
    if (workload.name != "timer")
      line.add(workload.name, *small, large, static_cast<double>(large_size));
    cells.push_back(cell(interface.name, name(core), workload.name, interface.small, *small));
    cells.push_back(cell(interface.name, name(core), workload.name, large_size, large));
  }
  line.print(interface.name, name(core));
}

// It makes its own programs.
void report_fuzz(const TimedShell& shell, CoreKind core, nlohmann::json& cells) {
  std::array<Took, 2> took;
  double cycles = 0;
  for (const unsigned programs : {30, 300}) {
    Took& next = took.at(programs == 300);
    next = shell.run(fmt::format("exec n2sim fuzz --core {} --programs {} --seed 11 --json r.json",
                                 name(core), programs));
    cycles = nlohmann::json::parse(shell.read("r.json")).at("cycles");
    cells.push_back(cell("fuzz", name(core), "random", static_cast<Cycle>(cycles), next));
  }
  Line line;
  line.add("random", took[0], took[1], cycles);
  line.print("fuzz", name(core));
}

}  // namespace
}  // namespace interfaces

void report_interface_speeds(nlohmann::json& cells) {
  fmt::print(
      "Whole commands by the wall clock, over all workloads: the geometric mean of a small run's\n"
      "time; that of a ten times larger run's million cycles a second, and the slowest; the most\n"
      "that the time grew; and peak memory. `timer` is only in the JSON.\n\n");
  fmt::print("{:<12}{:<5}{:>9}{:>9}{:>9} {:<11}{:>7}{:>6}\n", "interface", "core", "small ms",
             "speed", "slowest", "", "growth", "MB");
  const TimedShell shell;
  for (const CoreKind core : kAllCores) {
    const std::vector<Workload> all = workloads(shell, core);
    for (const interfaces::Interface& interface : interfaces::all_interfaces()) {
      report_interface(shell, interface, core, all, cells);
    }
    interfaces::report_fuzz(shell, core, cells);
  }
  fmt::print("\n");
}

}  // namespace n2sim::bench
