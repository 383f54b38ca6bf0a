#pragma once

#include "testbench/hdl/sources.h"

namespace n2sim {

struct UserCoreOptions {
  hdl::Sources sources;
  std::vector<std::filesystem::path> replacements;  // for files of our own core
  hdl::Limits limits;
  std::string ports;  // a preset or a file; if empty, the core's port names decide
  bool conformance = false;

  bool any() const {
    return !sources.paths.empty() || !sources.lists.empty() || !replacements.empty();
  }
};

}  // namespace n2sim
