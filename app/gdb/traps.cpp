#include "app/gdb/traps.h"

#include "testbench/bench/pause_marks.h"

namespace n2sim::gdb {
namespace {

// The bench goes on only while a run's status is `running`.
constexpr Status kPaused = Status::interrupted;

template <class Item>
bool keep_in(std::set<Item>& items, const Item& item, bool wanted, std::size_t most) {
  if (wanted && items.size() < most) items.insert(item);
  if (!wanted) items.erase(item);
  return items.contains(item) == wanted;
}

}  // namespace

std::uint64_t DebugCores::run(World& world, Bus& bus, Observer* observer) {
  if (traps != nullptr) traps->bus_ = &bus;
  const std::uint64_t half_cycles = inner->run(world, bus, observer);
  if (traps != nullptr && world.running() && traps->should_pause()) world.verdict.status = kPaused;
  return half_cycles;
}

Setup debuggable(Setup setup) {
  setup.other_cores = [](const World& world) {
    return std::make_unique<DebugCores>(make_cores(world));
  };
  return setup;
}

DebugCores& cores_of(Run& run) { return dynamic_cast<DebugCores&>(run.cores()); }

CoreView core_view(Run& run) { return run.cores().view(run.world.cycle, {}).leader(); }

ControlRegisters control_registers(Run& run) {
  return std::visit([](const auto& probe) { return probe.control_registers; },
                    core_view(run).probe);
}

bool is_between_instructions(Run& run) {
  if (run.world.cycle == 0) return true;
  return run.world.next_pc != kBreakAddress && core_view(run).retirement.valid;
}

bool Traps::set(const Point& point, bool wanted) {
  return point.trigger == Trigger::execute
             ? keep_in(breakpoints_, point.address, wanted, kMaxBreakpoints)
             : keep_in(watchpoints_, point, wanted, kMaxWatchpoints);
}

bool Traps::is_at_breakpoint(Run& run) const {
  return breakpoints_.contains(run.world.next_pc) && is_between_instructions(run);
}

bool Traps::should_pause() const {
  return hit_ || run_->world.verdict.findings.size() != findings_ || is_at_breakpoint(*run_);
}

// The marks are in memory only meanwhile, so that no snapshot has them.
void Traps::advance(Bench& bench, Run& run, Cycle end) {
  World& world = run.world;
  const auto for_each_breakpoint = [&](Origin (*change)(Origin)) {
    for (const Address address : breakpoints_) {
      if (!world.memory.contains(address)) continue;
      Origin& origin = world.memory.origin(address);
      origin = change(origin);
    }
  };
  run_ = &run;
  findings_ = world.verdict.findings.size();
  cores_of(run).traps = this;
  for_each_breakpoint(with_pause_mark);
  bench.advance(run, end, watchpoints_.empty() ? nullptr : static_cast<Observer*>(this));
  for_each_breakpoint(without_pause_mark);
  cores_of(run).traps = nullptr;
  if (world.verdict.status == kPaused) world.verdict.status = Status::running;
}

void Traps::on_cycle(const CycleView& view) {
  const DataRequest& request = view.leader().data;
  if ((!request.read && !request.write) || view.inputs.data.waitrequest) return;
  for (const Point& point : watchpoints_) {
    if (point.trigger == (request.read ? Trigger::write : Trigger::read)) continue;
    for (unsigned lane = 0; lane < sizeof(Word); ++lane) {
      const Address address = request.address + lane;
      if ((request.byteenable >> lane & 1) == 0 || address - point.address >= point.size) continue;
      hit_ = {point.trigger, address, view.cycle};
      return bus_->end_quantum();
    }
  }
}

}  // namespace n2sim::gdb
