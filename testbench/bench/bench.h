// The SystemC side of the one testbench. It holds no state of a run, so one elaboration serves any
// number of runs, copies and replays.
#pragma once

#include "sc_model/tlm/targets.h"
#include "testbench/bench/bus.h"
#include "testbench/bench/run.h"

namespace n2sim {

class Bench : public sc_core::sc_module {
 public:
  explicit Bench(const sc_core::sc_module_name& name = "bench");

  // Runs the kernel until the run reaches cycle `end`, ends, begins to want console input, or has
  // printed so much that the caller must take it from the console.
  void advance(Run& run, Cycle end, Observer* observer = nullptr);

  // A whole run with no console input, up to and including Run::conclude().
  void finish(Run& run, Cycle limit, Observer* observer = nullptr);

 private:
  static constexpr std::size_t kMaxUnshownBytes = std::size_t{1} << 16;

  SC_HAS_PROCESS(Bench);

  void activate();
  bool open_quantum();

  Timebase timebase_;
  Bus bus_{"bus", timebase_};
  MemoryTarget memory_{"memory"};
  DeviceTarget devices_{"devices", timebase_};
  sc_core::sc_event start_;

  Run* run_ = nullptr;
  Observer* observer_ = nullptr;
  Cycle end_ = 0;
  bool wanted_input_ = false;
};

}  // namespace n2sim
