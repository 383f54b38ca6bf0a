// The three strengths of check, each as the cores of a run.
#pragma once

#include "testbench/bench/cores.h"
#include "testbench/bench/verdict.h"
#include "testbench/user_core/user_core.h"

namespace n2sim::user_core {

// The first thing that the core did wrong.
struct Failure {
  enum class Kind { mismatch, hang, stopped };

  Kind kind = Kind::mismatch;
  Cycle cycle = 0;
  Address pc = 0;  // of the instruction that it belongs to
  Word instruction = 0;
  Difference difference;
  std::string message;
  std::vector<Diagnostic> notes;

  // Of the instruction that made the wrong value, which may be the same.
  Address origin_pc = 0;
  Word origin_instruction = 0;
  std::string cause;  // what that instruction did wrong, if it is another
};

// What has been compared, and what could not be.
struct Tally {
  std::uint64_t loads = 0;
  std::uint64_t stores = 0;
  std::uint64_t discarded_fetches = 0;
  std::uint64_t unknown_values = 0;  // which came from registers that were never written
  Address first_unknown_pc = 0;
  Cycle added_cycles = 0;  // to reach the entry point, and to see that the core stays at the end
};

class Checker : public Cores {
 public:
  // A user's simulation cannot be copied.
  std::unique_ptr<Cores> clone() const final { return nullptr; }

  // Nothing if the core passed; and at strength 1 for a mismatch, which lock step reports.
  const std::optional<Failure>& failure() const { return failure_; }
  // The same, with the wrong value traced to its origin, which may take some more simulations.
  virtual std::optional<Failure> explain(const World& /*world*/) const { return failure_; }
  // What the instruction that the core turned to last should do. Not at strength 1.
  virtual Retirement expectation() const { return {}; }
  const Tally& tally() const { return tally_; }
  // What the core's own $display or `report` has printed since the last call.
  virtual std::string take_output() = 0;

 protected:
  // Ends the run as diverged. Only the first failure counts.
  void fail(World& world, Failure failure);
  void fail_as_stopped(World& world, const hdl::CoreFailure& stop, Address pc);

  std::optional<Failure> failure_;
  Tally tally_;
};

using SharedCore = std::shared_ptr<const UserCore>;

std::unique_ptr<Cores> make_cycle_checker(SharedCore core, const World& world);
std::unique_ptr<Cores> make_retirement_checker(SharedCore core, const World& world);
std::unique_ptr<Cores> make_bus_checker(SharedCore core, const World& world);

// What stands in the way of strength 1; empty if nothing does.
std::string lack_for_cycle_check(const UserCore& core);

// As the report gives it.
std::string failure_text(const Program& program, const Failure& failure,
                         const std::vector<Retired>& history);

}  // namespace n2sim::user_core
