// The command line, as plain data. An empty path means that the file is not wanted.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "testbench/bench/setup.h"
#include "testbench/bench/window.h"

namespace n2sim {

enum class Command { assemble, run, cosim };

inline constexpr Cycle kDefaultMaxCycles = 100'000'000;

struct Options {
  using Path = std::filesystem::path;

  Command command = Command::cosim;
  std::vector<Path> sources;
  std::vector<Path> include_folders;
  const Board* board = nullptr;  // null: the program decides

  Path image;
  Path listing;

  Setup setup;  // less the program, the board and the script
  bool pin_level = false;
  std::optional<Cycle> max_cycles;  // kNever for none
  Path input_script;

  bool quiet = false;
  Path json;
  Path trace;
  Path calls;
  bool stats = false;
  Path chart;
  Path konata;
  std::vector<Path> waves;
  Path html;
  std::optional<Window> window;
  std::optional<NthCall> window_call;  // in place of `window`
  bool internals = false;
  bool lanes = true;
  bool open = false;
  Path screenshot;
};

// Whether there is anything to do; if not, the help or the version has been printed.
// Throws InputError, and `options` then holds what was understood.
bool parse_options(int argc, char** argv, Options& options);

}  // namespace n2sim
