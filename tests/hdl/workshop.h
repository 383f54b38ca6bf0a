// A folder of sources to load, and a design's ports by name.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch.hpp>

#include "testbench/hdl/design.h"
#include "tests/support/scratch_folder.h"

namespace n2sim::test {

using Catch::Contains;
using FailureKind = hdl::CoreFailure::Kind;

class Workshop : public ScratchFolder {
 public:
  Workshop() {
    options.cache = N2SIM_TEST_CACHE;
    options.progress = [this](const std::string& step) { steps += step + '\n'; };
  }

  // Into the folder "core", so that the rest of the scratch folder lies outside the sources.
  std::filesystem::path put(const std::string& name, std::string_view text) const {
    return write("core/" + name, text);
  }
  void give(const std::string& name, std::string_view text) {
    sources.paths.push_back(put(name, text));
  }

  std::shared_ptr<const hdl::Design> load() {
    steps.clear();
    return hdl::load(sources, options);
  }

  std::string error() {
    try {
      load();
    } catch (const InputError& error) {
      return error.what();
    }
    return "it loaded";
  }

  hdl::Sources sources;
  hdl::BuildOptions options;
  std::string steps;
};

class Clocked {
 public:
  explicit Clocked(std::shared_ptr<const hdl::Design> design, hdl::StartOptions options = {})
      : design_(std::move(design)) {
    options.clock = design_->find_port("clk").value_or(0);
    instance_ = design_->start(options);
  }

  hdl::Instance* operator->() { return instance_.get(); }
  hdl::Value& operator[](std::string_view port) {
    return instance_->pins()[design_->find_port(port).value()];
  }
  hdl::Value unknown(std::string_view port) const {
    return instance_->unknown()[design_->find_port(port).value()];
  }

  hdl::Value signal(const std::string& path) {
    const auto values = instance_->sample();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const hdl::Signal& signal = instance_->signals().at(i);
      if (signal.scope + "." + signal.name == path) return values[i];
    }
    throw std::runtime_error("no signal " + path);
  }

  hdl::CoreFailure failure_within(int cycles) {
    try {
      for (int i = 0; i < cycles; ++i) instance_->cycle();
    } catch (const hdl::CoreFailure& failure) {
      CHECK_THROWS_WITH(instance_->settle(), failure.what());
      return failure;
    }
    throw std::runtime_error("the design kept running");
  }

 private:
  std::shared_ptr<const hdl::Design> design_;
  std::unique_ptr<hdl::Instance> instance_;
};

// A design's `mode` input makes it misbehave. With mode 0, `count` counts the cycles.
inline void check_failure(const std::shared_ptr<const hdl::Design>& design, hdl::Value mode,
                          FailureKind kind, const std::string& words, int cycles = 2) {
  INFO("mode " << mode);
  Clocked core(design);
  core->cycle();
  CHECK(core["count"] == 1);
  core["mode"] = mode;
  const hdl::CoreFailure failure = core.failure_within(cycles);
  CHECK_THAT(failure.what(), Contains(words));
  CHECK(failure.kind() == kind);
}

template <class Work>
pid_t in_fork(Work work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    _exit(work() ? 0 : 1);
  } catch (...) {
    _exit(2);
  }
}

inline int status_of(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace n2sim::test
