// The command line, as plain data. An empty path means that the file is not wanted.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "app/fuzz/options.h"
#include "app/gdb/options.h"
#include "app/grade/options.h"
#include "app/lab/options.h"
#include "app/user_core/options.h"
#include "testbench/bench/setup.h"
#include "testbench/bench/window.h"

namespace n2sim {

inline constexpr Cycle kDefaultMaxCycles = 100'000'000;

struct Options {
  using Path = std::filesystem::path;

  std::vector<Path> sources;
  std::vector<Path> include_folders;
  const Board* board = nullptr;  // null: the program decides

  Path image;
  Path listing;

  Setup setup;                      // less the program, the board and the script
  std::optional<Cycle> max_cycles;  // kNever for none
  Path input_script;

  Path json;
  Path trace;
  Path calls;
  Path chart;
  Path konata;
  std::vector<Path> waves;
  Path html;
  std::optional<Window> window;
  std::optional<NthCall> window_call;  // in place of `window`
  Path screenshot;

  bool pin_level = false;
  bool quiet = false;
  bool stats = false;
  bool internals = false;
  bool lanes = true;
  bool open = false;

  UserCoreOptions user_core;
  FuzzOptions fuzz;
  GradeOptions grade;
  LabOptions lab;
  GdbOptions gdb;
};

}  // namespace n2sim
