// The whole state of a simulation. A copy made at any cycle goes on exactly as the original does.
#pragma once

#include "testbench/bench/cores.h"
#include "testbench/bench/world.h"

namespace n2sim {

class Run {
 public:
  // On the default face. Throws InputError if the program does not fit the board.
  explicit Run(Setup setup);
  template <class MakeCores>
  Run(Setup setup, MakeCores make) : world(std::move(setup)), cores_(make(world)) {
    start();
  }

  // Not for pin-level cores.
  Run(const Run& other) : world(other.world), cores_(other.cores_->clone()) {}
  Run(Run&&) = default;
  Run& operator=(Run&&) = default;

  Cores& cores() { return *cores_; }
  const Cores& cores() const { return *cores_; }
  RegisterValues registers() const;

  // Ends the run, as `status` unless it has ended by itself. This is the last comparison, which
  // takes in the whole register file; it also fills in the divergence, if there is one.
  void conclude(Status status, Observer* observer = nullptr);

  World world;

 private:
  void start();

  std::unique_ptr<Cores> cores_;
};

}  // namespace n2sim
