// One GHDL process that has elaborated the design, and runs one simulation of it at a time.
#pragma once

#include "testbench/hdl/descriptor.h"
#include "testbench/hdl/guest/ghdl_channel.h"
#include "testbench/hdl/process.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {

class Ghdl {
 public:
  Ghdl(Command command, const BuildOptions& options, const SourceSet& sources);
  Ghdl(const Ghdl&) = delete;
  Ghdl& operator=(const Ghdl&) = delete;
  ~Ghdl();

  // False if GHDL gave up on the sources; take_output() then says why. Throws if it took too long.
  bool elaborate();

  // These throw CoreFailure.
  void start_simulation();
  void ask(guest::Order order);
  // Whether another can be started.
  bool end_simulation() noexcept;

  guest::Channel& channel() { return *channel_; }
  bool is_ours() const { return process_ && process_->is_ours(); }
  std::string take_output();

 private:
  void await_answer(std::uint32_t seen);
  void sleep_until_answer(std::uint32_t seen);
  void read_output();
  [[noreturn]] void abandon(const CoreFailure& failure);

  const BuildOptions& options_;
  const SourceSet& sources_;
  guest::Channel* channel_ = nullptr;
  std::optional<Descriptor> output_;
  std::optional<Process> process_;
  guest::Spinner spinner_;
  Printed printed_;
  unsigned steps_ = 0;
};

// Why a simulation ended, from the last that it printed and its status as waitpid() gives it.
CoreFailure ghdl_failure(std::string_view output, int status, const SourceSet& sources,
                         const Limits& limits);

}  // namespace n2sim::hdl
