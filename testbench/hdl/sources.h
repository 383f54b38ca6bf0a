// What a user says about their Verilog, SystemVerilog or VHDL, and what it may do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace n2sim::hdl {

struct Sources {
  // Files, folders (searched to any depth) and lists (.f), in any order and of one language.
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> lists;  // lists, whatever their names
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> defines;     // NAME or NAME=VALUE
  std::vector<std::string> parameters;  // NAME=VALUE, for the top's parameters or generics
  // If empty, the one unit with ports that only testbenches instantiate.
  std::string top;
};

struct Limits {
  double build_seconds = 300;  // for each tool
  double cycle_seconds = 2;    // of processor time, for one step of an instance
  double run_seconds = 600;    // of processor time, for the life of an instance
  std::uint64_t memory_bytes = std::uint64_t{2} << 30;  // for each tool, and for an instance
  // Lets the sources run host code and reach any file. Time and memory stay capped.
  bool trusted = false;
};

struct BuildOptions {
  Limits limits;
  // If empty: $N2SIM_CACHE, else $XDG_CACHE_HOME/n2sim, else ~/.cache/n2sim.
  std::filesystem::path cache;
  // Gets a line such as "compiling my_core" before each slow step. A cached design has none.
  std::function<void(const std::string&)> progress;
  // Asked while a tool runs. True ends the build with Interrupted.
  std::function<bool()> interrupted;
};

}  // namespace n2sim::hdl
