// The programs that speeds are measured on. Each runs for ever.
#pragma once

#include <optional>

#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/shell.h"

namespace n2sim::bench {

inline constexpr std::array kAllCores{CoreKind::step, CoreKind::e, CoreKind::f};
inline constexpr std::array<std::string_view, 5> kCompiledWorkloads{"qsort", "crc32", "matrix",
                                                                    "strings", "printf"};

struct Workload {
  std::string name;
  std::filesystem::path file;
  bool needs_bench = false;  // for interrupts or semihosting, so a bare core runs other code
};

// The command that compiles one of kCompiledWorkloads for a core. Nothing without `make toolchain`.
std::optional<std::string> compile_command(std::string_view name, CoreKind core);

// Those in C are compiled into the shell's folder, or else left out with a word that says so.
std::vector<Workload> workloads(const TimedShell& shell, CoreKind core);

}  // namespace n2sim::bench
