// Breakpoints and watchpoints, and the cores of a run that can be paused by them.
#pragma once

#include <set>

#include "app/gdb/request.h"
#include "testbench/bench/bench.h"

namespace n2sim::gdb {

// The bench only ever sees these. They let a run pause between quanta, and let the real cores be
// lent to another world.
class DebugCores final : public Cores {
 public:
  explicit DebugCores(std::unique_ptr<Cores> cores) : inner(std::move(cores)) {}

  std::unique_ptr<Cores> clone() const override {
    return std::make_unique<DebugCores>(inner->clone());
  }
  std::uint64_t run(World& world, Bus& bus, Observer* observer) override;
  CycleView view(Cycle cycle, const Inputs& inputs) override { return inner->view(cycle, inputs); }
  std::optional<RegisterValues> model_registers() const override {
    return inner->model_registers();
  }
  std::optional<RegisterValues> rtl_registers() const override { return inner->rtl_registers(); }

  std::unique_ptr<Cores> inner;
  class Traps* traps = nullptr;  // during Traps::advance()
};

// Makes runs that have DebugCores, which all that follows requires.
Setup debuggable(Setup setup);
DebugCores& cores_of(Run& run);

CoreView core_view(Run& run);
ControlRegisters control_registers(Run& run);
// Whether an instruction of the program has just retired, or none has begun. Only then is the
// state one that GDB may see.
bool is_between_instructions(Run& run);

struct WatchHit {
  Trigger trigger = Trigger::write;
  Address address = 0;
  Cycle cycle = 0;  // of the access
};

class Traps : private Observer {
 public:
  // False if there are too many.
  bool set(const Point& point, bool wanted);
  bool is_at_breakpoint(Run& run) const;

  // As Bench::advance(), but also returns at a breakpoint, a finding or a watched access.
  void advance(Bench& bench, Run& run, Cycle end);
  std::optional<WatchHit> take_hit() { return std::exchange(hit_, std::nullopt); }

 private:
  friend DebugCores;
  static constexpr std::size_t kMaxBreakpoints = 4096;
  static constexpr std::size_t kMaxWatchpoints = 64;

  void on_cycle(const CycleView& view) override;
  bool should_pause() const;

  std::set<Address> breakpoints_;
  std::set<Point> watchpoints_;
  std::optional<WatchHit> hit_;

  // During advance().
  Run* run_ = nullptr;
  Bus* bus_ = nullptr;
  std::size_t findings_ = 0;
};

}  // namespace n2sim::gdb
