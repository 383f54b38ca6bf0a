// The model beside QEMU, which runs the same files but knows nothing of cycles.
#include <nlohmann/json.hpp>

#include "tests/benchmarks/workloads.h"

namespace n2sim::bench {

void report_qemu_speeds(nlohmann::json& rows) {
  if (!gnu_tool("gcc")) return fmt::print("SKIPPED: QEMU's workloads need `make toolchain`\n\n");
  fmt::print("Million instructions a second of processor time, for whole commands.\n\n");
  fmt::print("{:<10}{:>8}{:>8}{:>8}{:>8}\n", "workload", "QEMU", "step", "e", "f");
  const TimedShell shell;
  for (const std::string_view workload : kCompiledWorkloads) {
    // As for core e, so that all run the same instructions.
    shell.run(*compile_command(workload, CoreKind::e) + " -DROUNDS=200 -T qemu-hosted.ld -o w.elf");
    nlohmann::json row{{"workload", workload}};
    double millions = 0;
    for (const CoreKind core : kAllCores) {
      const Took took = shell.run(
          fmt::format("n2sim run w.elf --core {} --max-cycles 0 --json r.json", name(core)));
      millions = nlohmann::json::parse(shell.read("r.json")).at("instructions").get<double>() / 1e6;
      row[name(core)] = millions / took.processor;
    }
    const Took took = shell.run(
        "qemu-system-nios2 -M nios2-generic-nommu -semihosting -display none -monitor none "
        "-serial none -kernel w.elf");
    row["qemu"] = millions / took.processor;
    fmt::print("{:<10}", workload);
    for (const char* key : {"qemu", "step", "e", "f"})
      fmt::print("{:>8.0f}", row[key].get<double>());
    fmt::print("\n");
    rows.push_back(row);
  }
  fmt::print("\n");
}

}  // namespace n2sim::bench
