// The mutants that Yosys chose, in words.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace n2sim::strength {

struct Mutant {
  unsigned number = 0;
  std::string place;   // rtl/common/alu.sv:26, or a range of lines
  std::string change;  // sub B[3] (b_i[3]) stuck at 1
};

// From a file of `mutate -ctrl` commands.
std::vector<Mutant> read_mutants(const std::filesystem::path& list);

}  // namespace n2sim::strength
