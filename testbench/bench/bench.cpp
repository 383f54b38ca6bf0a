#include "testbench/bench/bench.h"

#include "testbench/bench/supervisor.h"

namespace n2sim {

Bench::Bench(const sc_core::sc_module_name& name) : sc_module(name) {
  bus_.memory_socket.bind(memory_.socket);
  bus_.device_socket.bind(devices_.socket);
  SC_METHOD(activate);
  sensitive << start_;
  dont_initialize();
}

void Bench::advance(Run& run, Cycle end, Observer* observer) {
  run_ = &run;
  observer_ = observer;
  end_ = end;
  wanted_input_ = run.world.console.wants_input();
  memory_.attach(run.world.memory);
  devices_.attach(run.world.devices, run.world.console);
  if (run.world.running()) serve_blocked_request(run.world);
  bus_.end_quantum();
  start_.notify(sc_core::SC_ZERO_TIME);
  sc_core::sc_start();
}

void Bench::finish(Run& run, Cycle limit, Observer* observer) {
  run.world.console.close_input();
  while (run.world.running() && run.world.cycle < limit) {
    advance(run, limit, observer);
    run.world.console.take_unshown();
  }
  run.conclude(Status::limit, observer);
}

bool Bench::open_quantum() {
  World& world = run_->world;
  if (!world.running() || world.blocked_request || world.cycle >= end_) return false;
  if (world.console.unshown_size() > kMaxUnshownBytes) return false;
  timebase_.resume_at(world.cycle);
  bus_.open_quantum(world, end_);
  return wanted_input_ || !world.console.wants_input();
}

void Bench::activate() {
  Cores& cores = run_->cores();
  std::uint64_t half_cycles = 0;
  while (half_cycles == 0) {
    if (!cores.within_cycle() && run_->world.cycle >= bus_.horizon() && !open_quantum()) return;
    half_cycles = cores.run(run_->world, bus_, observer_);
  }
  next_trigger(sc_core::sc_time::from_value(timebase_.period().value() / 2 * half_cycles));
}

}  // namespace n2sim
