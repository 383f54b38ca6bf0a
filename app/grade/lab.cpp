#include "app/grade/lab.h"

#include "assembler/source/text.h"

namespace n2sim::grade {

FileKind kind_of(const Path& file) {
  const std::string type = assembly::lower_case(file.extension().string());
  if (type == ".s" || type == ".asm" || type == ".elf") return FileKind::program;
  if (type == ".sv" || type == ".v" || type == ".vhd" || type == ".vhdl" || type == ".svh" ||
      type == ".vh")
    return FileKind::rtl;
  return type == ".txt" ? FileKind::answers : FileKind::other;
}

FileKind Case::file_kind() const {
  if (kind == Kind::program) return FileKind::program;
  return kind == Kind::question ? FileKind::answers : FileKind::rtl;
}

Cycle Case::cycle_limit() const {
  if (run_for) return *run_for;
  const auto budget = max.find(Measure::cycles);
  return std::max(kDefaultCycleBudget, budget == max.end() ? 0 : 2 * budget->second);
}

Points Lab::total() const {
  Points sum = 0;
  for (const Case& test : cases) sum += test.points;
  return sum;
}

}  // namespace n2sim::grade
