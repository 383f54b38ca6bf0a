#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "testbench/fuzz/recipe.h"

namespace n2sim {

// The programs whose number leaves the remainder `number - 1` when divided by `of`.
struct Shard {
  std::uint64_t number = 1;
  std::uint64_t of = 1;
};

struct FuzzOptions {
  std::uint64_t programs = 1000;  // of all shards together
  unsigned jobs = 0;              // 0: one for each processor
  std::optional<fuzz::Opcodes> instructions;
  Shard shard;
  std::filesystem::path junit;
  std::filesystem::path failure_folder = ".";
  std::filesystem::path save_folder;
  std::vector<std::filesystem::path> merge;
};

}  // namespace n2sim
