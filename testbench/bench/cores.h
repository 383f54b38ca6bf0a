// The cores of a run, whatever their design, sides and face.
#pragma once

#include <memory>

#include "testbench/bench/observer.h"
#include "testbench/bench/setup.h"

namespace n2sim {

class Bus;
struct World;

class Cores {
 public:
  virtual ~Cores() = default;

  // Null for pin-level cores, whose state lies in the kernel's signals.
  virtual std::unique_ptr<Cores> clone() const = 0;

  // Does as much of the bus's quantum as it can without the kernel, and gives the number of half
  // cycles that this took.
  virtual std::uint64_t run(World& world, Bus& bus, Observer* observer) = 0;
  virtual bool within_cycle() const { return false; }

  virtual CycleView view(Cycle cycle, const Inputs& inputs) = 0;

  // Nothing for a side that is absent.
  virtual std::optional<RegisterValues> model_registers() const = 0;
  virtual std::optional<RegisterValues> rtl_registers() const = 0;
};

// The default face of the cores that the world's setup names, just after reset.
std::unique_ptr<Cores> make_cores(const World& world);

}  // namespace n2sim
