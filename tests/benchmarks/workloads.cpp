#include "tests/benchmarks/workloads.h"

namespace n2sim::bench {
namespace {

constexpr std::string_view kWorkloadFolder = N2SIM_SOURCE_DIR "/tests/benchmarks/programs";

}  // namespace

std::optional<std::string> compile_command(std::string_view name, CoreKind core) {
  const std::optional<std::string> gcc = gnu_tool("gcc");
  if (!gcc) return std::nullopt;
  return fmt::format("'{}' -O2 {} '{}/{}.c'", *gcc, core == CoreKind::e ? "-mno-hw-mul" : "",
                     kWorkloadFolder, name);
}

std::vector<Workload> workloads(const TimedShell& shell, CoreKind core) {
  std::vector<Workload> all;
  for (const std::string_view program : kCompiledWorkloads) {
    const auto command = compile_command(program, core);
    if (!command) {
      fmt::print("SKIPPED: the workloads in C need `make toolchain`\n");
      break;
    }
    const std::filesystem::path file = shell.path() / fmt::format("{}-{}.elf", program, name(core));
    shell.run(fmt::format("{} -T '{}/examples/c/lab-board.ld' -o '{}'", *command, N2SIM_SOURCE_DIR,
                          file.string()));
    all.push_back({std::string(program), file, program == "printf"});
  }
  for (const std::string_view program :
       {"deep", "polling", "timer", "delay", "lab", "arithmetic"}) {
    if (core == CoreKind::e && program == "arithmetic") continue;  // it multiplies and divides
    all.push_back({std::string(program), fmt::format("{}/{}.s", kWorkloadFolder, program),
                   program == "timer"});
  }
  return all;
}

}  // namespace n2sim::bench
